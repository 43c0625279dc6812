package dev.tenon.format.json;

import dev.tenon.format.ReadSettings;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.csv.TextFormat;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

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
}
