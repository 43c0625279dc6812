package dev.tenon.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.value.CsvQuoting;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Spells rows as the embedded engine does in a {@link RowsFile}. */
final class RowsWriter {
  private RowsWriter() {}

  /** A null is a blank. */
  static byte[] line(int width, IntFunction<@Nullable String> cells) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < width; column++) {
      String cell = cells.apply(column);
      if (column > 0) {
        line.append(',');
      }
      if (cell != null) {
        line.append(CsvQuoting.engineField(cell));
      }
    }
    return line.append('\n').toString().getBytes(UTF_8);
  }

  static byte[] header(List<String> labels) {
    return CsvQuoting.header(labels).getBytes(UTF_8);
  }
}
