package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.format.address.ByteRange;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file's objects as rows.
 *
 * <p>An object's fields may follow the list within it, and that list may be of any length. So each
 * list on the path has a parser of its own, which reads an item's fields and only counts the items
 * within it. The next parser then reads that many.
 *
 * <pre>
 * [{"items": [{"sku": "a"}, {"sku": "b"}], "id": 1}, {"items": [], "id": 2}]
 * level 0     id 1, 2 within                         id 2, 0 within
 * level 1     sku a        sku b
 * rows        1, a         1, b                      2, blank
 * </pre>
 */
final class JsonRows implements RowReader {
  private static final int PROGRESS_ROWS = 4096;

  private final String name;
  private final JsonKeyTree keys;
  private final long linesAbove;
  private final ScanJob job;
  private final List<Level> levels = new ArrayList<>();
  private final RowBuffer joined = new RowBuffer();
  private final NoteCounts notes = new NoteCounts();
  private long reported;
  private long rowsRead;

  JsonRows(TextFile file, JsonRowPath path, JsonKeyTree keys, JsonSplit split, ScanJob job) {
    this.linesAbove = split.linesAbove();
    this.name = file.name();
    this.keys = keys;
    this.job = job;
    try {
      for (int level = 0; level <= path.inner().size(); level++) {
        ByteRange bytes = new ByteRange(file.address(), split.start(), split.end());
        levels.add(new Level(JsonObjectReader.FACTORY.createParser(bytes), path, level));
      }
    } catch (IOException e) {
      close();
      throw FileProblems.cannotRead(name, e);
    }
  }

  @Override
  public @Nullable RowBuffer next() {
    int level = levels.size() - 1;
    while (level > 0 && levels.get(level - 1).within == 0) {
      level--;
    }
    if (level == 0 && !levels.get(0).read()) {
      return null;
    }
    for (level = Math.max(level, 1);
        level < levels.size() && levels.get(level - 1).within > 0;
        level++) {
      levels.get(level - 1).within--;
      if (!levels.get(level).read()) {
        throw FileProblems.changed(name);
      }
    }
    if (++rowsRead % PROGRESS_ROWS == 0) {
      long offset = levels.get(0).parser.currentLocation().getByteOffset();
      job.advance(offset - reported);
      reported = offset;
    }
    return levels.size() == 1 ? levels.get(0).row : join(levels.subList(0, level));
  }

  private RowBuffer join(List<Level> filled) {
    joined.clear(filled.get(filled.size() - 1).row.line);
    for (Level level : filled) {
      RowBuffer row = level.row;
      joined.pad(row.count);
      for (int field = 0; field < row.count; field++) {
        if (row.ends[field] > row.starts[field]) {
          joined.put(field, row.bytes, row.starts[field], row.ends[field], row.marks[field]);
        }
      }
    }
    if (joined.size() > ReadLimits.ROW_BYTES) {
      throw ReadLimits.rowTooLong(name + ":" + joined.line).exception();
    }
    return joined;
  }

  /** How many line ends it has passed. */
  long linesRead() {
    return levels.get(0).parser.currentLocation().getLineNr() - 1L;
  }

  @Override
  public NoteCounts notes() {
    return notes;
  }

  @Override
  public void close() {
    levels.forEach(level -> FileProblems.close(level.parser, name));
  }

  /** One list on the path, and its current item. */
  private final class Level {
    final JsonParser parser;
    final RowBuffer row = new RowBuffer();

    /** How many of the items within the current one are still to be read. */
    long within;

    private final JsonItems items;
    private final JsonObjectReader objects;
    private final List<String> above;
    private final @Nullable String below;

    Level(JsonParser parser, JsonRowPath path, int level) {
      this.parser = parser;
      above = path.inner().subList(0, level);
      below = level < path.inner().size() ? path.inner().get(level) : null;
      List<String> whole = new ArrayList<>(path.outer());
      whole.addAll(above);
      items = new JsonItems(parser, whole);
      objects = new JsonObjectReader(name, parser, keys, row, notes);
    }

    boolean read() {
      try {
        if (!items.next()) {
          return false;
        }
        row.clear(linesAbove + parser.currentTokenLocation().getLineNr());
        if (above.isEmpty() && parser.currentToken() != JsonToken.START_OBJECT) {
          throw FileProblems.at(
              name + ":" + row.line,
              "a row must be an object, but this is " + Wording.quoted(parser.getText()),
              "a table is an array of objects, or one object on each line");
        }
        JsonKeyTree.Key key = keys.root;
        for (String each : above) {
          key = keys.child(key, each);
        }
        within = objects.read(key, below);
        return true;
      } catch (JsonProcessingException e) {
        throw JsonObjectReader.explain(e, name, parser, linesAbove);
      } catch (IOException e) {
        throw FileProblems.cannotRead(name, e);
      }
    }
  }
}
