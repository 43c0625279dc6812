package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.address.Address;
import dev.tenon.format.cell.FormulaGuard;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CsvWriter;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnTrait;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table as delimited text. */
public final class DelimitedWriter {
  private DelimitedWriter() {}

  /** With no records, only the header. Gives the number of cells that were guarded. */
  static long write(
      @Nullable EngineCsvRecords records,
      List<Column> columns,
      char separator,
      boolean guard,
      OutputStream out)
      throws IOException {
    CsvWriter writer = new CsvWriter(out, separator);
    RowBuffer header = new RowBuffer();
    for (Column column : columns) {
      header.put(header.count, column.name(), 0);
    }
    long guarded = 0;
    for (RowBuffer row = header; row != null; row = records == null ? null : records.next()) {
      for (int field = 0; field < row.count; field++) {
        if (!guard) {
          writer.field(row.bytes, row.starts[field], row.ends[field]);
        } else if (writer.guardedField(row.bytes, row.starts[field], row.ends[field])) {
          guarded++;
        }
      }
      writer.endRecord();
    }
    writer.flush();
    return guarded;
  }

  /**
   * False if nothing in the table needs a guard, which is much quicker to learn than to copy it.
   */
  public static boolean mayNeedGuard(Address rowsFile, List<Column> columns) throws IOException {
    return hasGuardedName(columns) || (mayNeedGuard(columns) && holdsFormulaSigns(rowsFile));
  }

  /** Likewise, as far as the columns tell. */
  public static boolean mayNeedGuard(List<Column> columns) {
    return hasGuardedName(columns)
        || columns.stream().anyMatch(column -> column.type().has(ColumnTrait.FORMULA));
  }

  private static boolean hasGuardedName(List<Column> columns) {
    for (Column column : columns) {
      byte[] name = column.name().getBytes(UTF_8);
      if (FormulaGuard.needsGuard(name, 0, name.length)) {
        return true;
      }
    }
    return false;
  }

  /** Every formula has one of these. A string's search is vectorised, and a loop's is not. */
  private static boolean holdsFormulaSigns(Address file) throws IOException {
    byte[] buffer = new byte[1 << 15];
    try (InputStream in = file.read()) {
      for (int read; (read = in.read(buffer)) >= 0; ) {
        String text = new String(buffer, 0, read, ISO_8859_1);
        if ((text.indexOf('=') & text.indexOf('(') & text.indexOf('!') & text.indexOf('|')) >= 0) {
          return true;
        }
      }
    }
    return false;
  }
}
