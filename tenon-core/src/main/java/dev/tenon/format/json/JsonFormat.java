package dev.tenon.format.json;

import dev.tenon.format.ExistingTable;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.RowEdits;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.csv.TextFormat;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Objects in an array, or one to a line. */
public enum JsonFormat implements TextFormat {
  ARRAY,
  LINES;

  @Override
  public List<String> extensions() {
    return this == ARRAY ? List.of("json") : List.of("jsonl", "ndjson");
  }

  @Override
  public String description() {
    return "JSON";
  }

  @Override
  public Set<String> options() {
    return Set.of("rows");
  }

  @Override
  public Grid grid(TextFile file, ReadSettings settings, ScanJob job) {
    return new JsonGrid(
        file,
        this == LINES,
        JsonRowPath.find(file, this == LINES, settings.options().content().rows()));
  }

  @Override
  public long write(EngineCsvRecords records, WriteSettings settings, OutputStream out)
      throws IOException {
    JsonWriter.write(records, settings.columns(), this == ARRAY, out);
    return 0;
  }

  @Override
  public Framing framing(WriteSettings settings) {
    return this == ARRAY
        ? new Framing(JsonWriter.OPENING.length(), JsonWriter.BETWEEN, JsonWriter.CLOSING, 0)
        : new Framing(0, "", "", 0);
  }

  @Override
  public Path add(
      ExistingTable old, RowEdits edits, WriteSettings settings, NoteCounts notes, ScanJob job)
      throws IOException {
    return JsonEditor.apply(old, edits, settings, job);
  }

  /** None for an object around the rows, whose other lists a cut could run together. */
  @Override
  public @Nullable String rowStart(String head) {
    Matcher first = Pattern.compile("\ufeff?\\s*\\[\\s*?(\n[ \t]*)?\\{").matcher(head);
    if (!first.lookingAt()) {
      return this == LINES ? "\n{" : null;
    }
    return first.group(1) != null ? first.group(1) + "{" : head.contains("}, {") ? "}, {" : "},{";
  }
}
