package dev.tenon.format.excel;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a table as the XML of one sheet, with a bold, frozen header. */
final class SheetWriter {
  private static final int MOST_ROWS = 1_048_576;
  private static final int LONGEST_TEXT = 32_767;
  private static final int EXACT_DIGITS = 15;
  private static final int GENERAL_DIGITS = 11;
  private static final int WIDEST = 60;
  private static final int MEASURED_ROWS = 1000;
  private static final int UNIX_EPOCH = 25_569;

  /** Before March 1900, spreadsheet programs disagree on what day a number is. */
  private static final int FIRST_SERIAL = 61;

  private static final String SHEET_START =
      """
      <worksheet xmlns="%s"><dimension ref="A1:%s%s"/><sheetViews><sheetView workbookViewId="0">\
      <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>\
      </sheetView></sheetViews><cols>""";
  private static final String COLUMN =
      "<col min=\"%1$s\" max=\"%1$s\" width=\"%2$s\" customWidth=\"1\"/>";

  private final String name;
  private final List<Column> columns;
  private final List<String> letters;
  private final StringBuilder xml = new StringBuilder();
  private long line;
  private long keptAsText;

  /**
   * Checks that the columns fit.
   *
   * @param name {@code out.xlsx:Sales}
   */
  SheetWriter(String name, List<Column> columns) {
    if (columns.size() > ReadLimits.COLUMNS) {
      throw ReadLimits.tooManyColumns(name);
    }
    this.name = name;
    this.columns = columns;
    this.letters = IntStream.range(0, columns.size()).mapToObj(CellRange::letters).toList();
  }

  /** Gives the number of values that Excel would have changed, and that were written as text. */
  long write(Path rowsFile, long rows, Path target, ScanJob job) throws IOException {
    if (rows >= MOST_ROWS) {
      throw Problem.of(
              "%s would have %s, but a sheet holds %s below its header"
                  .formatted(name, Wording.count(rows, "row"), Wording.number(MOST_ROWS - 1)))
          .exception("write CSV or Parquet instead, or filter the rows");
    }
    try (Writer out = Files.newBufferedWriter(target);
        EngineCsvRecords records = new EngineCsvRecords(rowsFile, job)) {
      start(rowsFile, rows);
      for (RowBuffer row; (row = records.next()) != null; xml.setLength(0)) {
        xml.append("<row r=\"").append(++line).append("\">");
        for (int field = 0; field < row.count; field++) {
          if (row.starts[field] < row.ends[field]) {
            cell(field, row.text(field));
          }
        }
        out.append(xml.append("</row>"));
      }
      out.append(xml.append("</sheetData></worksheet>"));
    }
    return keptAsText;
  }

  private void start(Path rowsFile, long rows) throws IOException {
    xml.append(WorkbookWriter.DECLARATION);
    xml.append(
        SHEET_START.formatted(WorkbookWriter.MAIN, letters.get(letters.size() - 1), rows + 1));
    int[] widths = widths(rowsFile);
    for (int column = 1; column <= widths.length; column++) {
      xml.append(COLUMN.formatted(column, Math.min(WIDEST, widths[column - 1] + 2)));
    }
    xml.append("</cols><sheetData><row r=\"").append(++line).append("\">");
    for (int field = 0; field < columns.size(); field++) {
      text(field, columns.get(field).name(), CellStyle.HEADER);
    }
    xml.append("</row>");
  }

  private int[] widths(Path rowsFile) throws IOException {
    int[] widths = new int[columns.size()];
    for (int field = 0; field < widths.length; field++) {
      Column column = columns.get(field);
      // A date or number that does not fit shows as ####, so later rows need room too.
      int least =
          switch (column.type().kind()) {
            case TIMESTAMP -> 19;
            case DATE, NUMBER -> 10;
            default -> 7;
          };
      widths[field] = Math.max(least, column.name().length() + 1);
    }
    try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, null)) {
      RowBuffer row;
      for (int count = 0; count < MEASURED_ROWS && (row = records.next()) != null; count++) {
        for (int field = 0; field < row.count; field++) {
          widths[field] = Math.max(widths[field], row.text(field).length());
        }
      }
    }
    return widths;
  }

  private void cell(int field, String value) {
    Kind kind = columns.get(field).type().kind();
    boolean typed =
        switch (kind) {
          case NUMBER -> number(field, value);
          case DATE, TIMESTAMP -> date(field, value);
          case BOOLEAN -> {
            open(field, CellStyle.PLAIN)
                .append(" t=\"b\"><v>")
                .append(value.equals("true") ? 1 : 0)
                .append("</v></c>");
            yield true;
          }
          default -> false;
        };
    if (!typed) {
      keptAsText += kind.isText() ? 0 : 1;
      text(field, value, CellStyle.PLAIN);
    }
  }

  /** False if Excel would round it, or drop the plus of what may be a telephone number. */
  private boolean number(int field, String value) {
    BigDecimal number = new BigDecimal(value).stripTrailingZeros();
    int whole = number.precision() - number.scale();
    boolean exponent = value.indexOf('e') >= 0 || value.indexOf('E') >= 0;
    if (number.precision() > EXACT_DIGITS
        || Math.abs(whole) > 300
        || (!exponent && whole > EXACT_DIGITS)
        || (value.charAt(0) == '+' && whole > 6 && number.scale() <= 0)) {
      return false;
    }
    boolean longWhole = number.scale() <= 0 && whole > GENERAL_DIGITS && !exponent;
    open(field, longWhole ? CellStyle.ALL_DIGITS : CellStyle.PLAIN);
    xml.append("><v>")
        .append(exponent ? number.toString() : number.toPlainString())
        .append("</v></c>");
    return true;
  }

  /** False if it is too early for Excel, or finer than a millisecond. */
  private boolean date(int field, String value) {
    long days =
        LocalDate.of(digits(value, 0, 4), digits(value, 5, 7), digits(value, 8, 10)).toEpochDay()
            + UNIX_EPOCH;
    if (days < FIRST_SERIAL || value.length() > "2024-01-31 09:05:00.000".length()) {
      return false;
    } else if (value.length() == "2024-01-31".length()) {
      open(field, CellStyle.DATE).append("><v>").append(days).append("</v></c>");
      return true;
    }
    LocalTime time = LocalTime.parse(value.substring(11));
    open(field, value.indexOf('.') < 0 ? CellStyle.TIMESTAMP : CellStyle.MILLISECONDS);
    double serial = days + time.toNanoOfDay() / 86_400e9;
    xml.append("><v>").append(serial).append("</v></c>");
    return true;
  }

  private static int digits(String text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }

  private void text(int field, String value, CellStyle style) {
    if (value.length() > LONGEST_TEXT) {
      throw FileProblems.at(
          name + "!" + letters.get(field) + line,
          "a text in "
              + Wording.printable(columns.get(field).name())
              + " has "
              + Wording.count(value.length(), "character")
              + ", but a cell holds "
              + Wording.number(LONGEST_TEXT),
          "write CSV or Parquet instead, or shorten it with left()");
    }
    open(field, style).append(" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    XmlText.escape(value, false, xml);
    xml.append("</t></is></c>");
  }

  private StringBuilder open(int field, CellStyle style) {
    xml.append("<c r=\"").append(letters.get(field)).append(line).append('"');
    return style == CellStyle.PLAIN ? xml : xml.append(" s=\"").append(style.index()).append('"');
  }
}
