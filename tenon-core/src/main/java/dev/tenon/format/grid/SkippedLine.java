package dev.tenon.format.grid;

import dev.tenon.format.cell.RowBuffer;
import java.io.Serializable;

/**
 * A line that a read passed over. Its text is its cells, with the file's separator between them.
 */
public record SkippedLine(long line, LineRole role, String text) implements Serializable {
  public static SkippedLine of(RowBuffer row, LineRole role, String separator) {
    return new SkippedLine(row.line, role, row.joined(separator));
  }
}
