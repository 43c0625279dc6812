package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.CsvSpelling;
import dev.tenon.format.address.Address;
import dev.tenon.format.cell.FormulaGuard;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CsvWriter;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnTrait;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table as delimited text. */
public final class DelimitedWriter {
  static final String BOM = "\uFEFF";

  private final CsvWriter writer;
  private final boolean guard;
  private long guarded;

  private DelimitedWriter(CsvSpelling spelling, boolean guard, OutputStream out) {
    Charset charset = Charset.forName(spelling.encoding());
    OutputStream encoded = charset.equals(UTF_8) ? out : encoding(out, charset);
    this.writer = new CsvWriter(encoded, spelling.separator(), spelling.lineEnd());
    this.guard = guard;
  }

  /** With no records, only the header. Gives the number of cells that were guarded. */
  static long write(
      @Nullable EngineCsvRecords records,
      List<Column> columns,
      CsvSpelling spelling,
      boolean guard,
      OutputStream out)
      throws IOException {
    if (spelling.bom()) {
      out.write(BOM.getBytes(Charset.forName(spelling.encoding())));
    }
    DelimitedWriter header = new DelimitedWriter(spelling, guard, out);
    for (Column column : columns) {
      new CellSpeller(column, spelling).checkName();
      byte[] name = column.name().getBytes(UTF_8);
      header.field(name, 0, name.length);
    }
    header.writer.endRecord();
    header.writer.flush();
    return header.guarded
        + (records == null ? 0 : writeRows(records, columns, spelling, guard, out));
  }

  /** Likewise, with no byte-order mark and no header, for rows that follow others. */
  public static long writeRows(
      EngineCsvRecords records,
      List<Column> columns,
      CsvSpelling spelling,
      boolean guard,
      OutputStream out)
      throws IOException {
    DelimitedWriter body = new DelimitedWriter(spelling, guard, out);
    CellSpeller[] spellers =
        columns.stream().map(each -> new CellSpeller(each, spelling)).toArray(CellSpeller[]::new);
    for (RowBuffer row; (row = records.next()) != null; ) {
      for (int field = 0; field < row.count; field++) {
        byte[] spelled = spellers[field].spell(row, field, records.number());
        if (spelled == null) {
          body.field(row.bytes, row.starts[field], row.ends[field]);
        } else {
          body.field(spelled, 0, spelled.length);
        }
      }
      body.writer.endRecord();
    }
    body.writer.flush();
    return body.guarded;
  }

  private void field(byte[] bytes, int start, int end) {
    if (!guard) {
      writer.field(bytes, start, end);
    } else if (writer.guardedField(bytes, start, end)) {
      guarded++;
    }
  }

  /** A {@link CsvWriter} hands over whole records, so no character is cut in two. */
  private static OutputStream encoding(OutputStream target, Charset charset) {
    return new FilterOutputStream(target) {
      @Override
      public void write(byte[] utf8, int start, int length) throws IOException {
        target.write(new String(utf8, start, length, UTF_8).getBytes(charset));
      }
    };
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
