package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.tenon.format.ExistingTable;
import dev.tenon.format.RowEdits;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.TextPatch;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies an append or an upsert to JSON, and touches only the values that change. */
final class JsonEditor {
  private JsonEditor() {}

  /**
   * Where a file's objects are, as offsets.
   *
   * @param before the end of the object before, or -1
   */
  private record Item(long before, long start, long end, boolean inArray) {}

  static Path apply(ExistingTable old, RowEdits edits, WriteSettings settings, ScanJob job)
      throws IOException {
    JsonGrid grid = (JsonGrid) old.opened();
    try (TextPatch patch = new TextPatch(old, grid.file(), settings, job)) {
      Item last;
      try (Items items = new Items(grid)) {
        last = items.moveTo(Long.MAX_VALUE);
      }
      if (!last.inArray() && last.before() < 0 && settings.format() == JsonFormat.ARRAY) {
        throw FileProblems.at(
            settings.name(),
            "it is one object, and has no list of rows to add to",
            "put the object between [ and ]");
      }
      ObjectSpelling spelling =
          new ObjectSpelling(old, grid.keys(), patch.read(last.start(), last.end()), settings, job);
      RowBuffer row = edits.next();
      try (Items items = new Items(grid)) {
        for (; row != null && !edits.isNew(); row = edits.next()) {
          Item item = items.moveTo(edits.position());
          if (edits.removes()) {
            patch.replace(item.before(), item.end(), "");
          } else {
            patch.replace(
                item.start(),
                item.end(),
                spelling.changed(patch.read(item.start(), item.end()), row, edits));
          }
        }
      }
      String trailer = last.inArray() ? patch.read(last.end(), patch.size()) : "";
      patch.keepAllBut(last.inArray() ? patch.size() - last.end() : 0);
      String lineEnd = patch.lineEnd();
      String before =
          last.inArray() ? between(last, patch, spelling) : patch.endsInLineEnd() ? "" : lineEnd;
      for (; row != null; row = edits.next()) {
        patch.write(before + spelling.object(row) + (last.inArray() ? "" : lineEnd));
        before = last.inArray() ? before : "";
      }
      patch.write(trailer);
      return patch.target();
    }
  }

  /** What stands between the last two objects of an array, or would if it had two. */
  private static String between(Item last, TextPatch patch, ObjectSpelling spelling)
      throws IOException {
    if (last.before() >= 0) {
      return patch.read(last.before(), last.start());
    }
    String above = patch.read(Math.max(0, last.start() - 1024), last.start());
    String indent = above.substring(above.stripTrailing().length());
    return indent.isEmpty() ? spelling.comma() : "," + indent;
  }

  /** Steps through the objects that are the rows. */
  private static final class Items implements Closeable {
    private final JsonParser parser;
    private final JsonItems items;
    private @Nullable Item item;
    private long read;

    Items(JsonGrid grid) throws IOException {
      parser = JsonObjectReader.FACTORY.createParser(grid.file().address().read());
      items = new JsonItems(parser, grid.path().outer());
    }

    /** The row at this position, or else the last. */
    Item moveTo(long position) throws IOException {
      for (; read <= position && items.next(); read++) {
        long start = parser.currentTokenLocation().getByteOffset();
        parser.skipChildren();
        long end = parser.currentLocation().getByteOffset();
        item =
            new Item(
                item == null ? -1 : item.end(), start, end, parser.getParsingContext().inArray());
      }
      return Objects.requireNonNull(item);
    }

    @Override
    public void close() throws IOException {
      parser.close();
    }
  }
}
