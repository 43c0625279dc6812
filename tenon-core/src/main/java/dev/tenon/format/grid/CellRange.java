package dev.tenon.format.grid;

import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The part of a sheet or file that {@code range} leaves.
 *
 * @param firstLine from 1
 * @param firstField from 0
 * @param fieldLimit one past the last field
 * @param header how to find the header
 */
public record CellRange(
    long firstLine, long lastLine, int firstField, int fieldLimit, Header header)
    implements Serializable {

  public enum Header {
    SEARCH,
    FIRST_FILLED_LINE
  }

  /** A last row that no file reaches. */
  public static final long NO_END = 9_999_999_999L;

  public static final CellRange ALL =
      new CellRange(1, Long.MAX_VALUE, 0, Integer.MAX_VALUE, Header.SEARCH);

  /**
   * The cells that a read's options name, which must have its header and its first row among them.
   */
  public static CellRange of(@Nullable String range, LayoutOptions options) {
    return (range == null || isName(range) ? ALL : parse(range)).holding(options);
  }

  /** The same, once it is known to agree with the options. */
  public CellRange holding(LayoutOptions options) {
    List<Long> header = options.headerLines();
    Integer firstRow = options.firstRow();
    if (header.stream().anyMatch(line -> line < firstLine || line > lastLine)) {
      throw Problem.of("header_row " + header.get(0) + " is outside the range " + options.range())
          .exception("rows count from 1, at the top of the sheet or file");
    } else if (firstRow != null && !header.isEmpty() && firstRow <= header.get(header.size() - 1)) {
      throw Problem.of("first_row " + firstRow + " is not below the header")
          .exception("it is the first row of data, and counts from the top of the sheet or file");
    }
    return this;
  }

  /** Whether it names its first row, which is then the header. */
  public boolean startsAtHeader() {
    return header == Header.FIRST_FILLED_LINE;
  }

  /** Whether it names its last row. */
  public boolean endsAtRow() {
    return lastLine != Long.MAX_VALUE;
  }

  /** A workbook's name for some cells, which its reader replaces with their corners. */
  private static boolean isName(String range) {
    return !range.contains(":");
  }

  private static CellRange parse(String range) {
    Matcher parts =
        Pattern.compile("([A-Z]{1,3})([1-9]\\d{0,9})?:([A-Z]{1,3})([1-9]\\d{0,9})?")
            .matcher(range.replace("$", "").replace(" ", "").toUpperCase(Locale.ROOT));
    if (parts.matches()) {
      long first = parts.group(2) == null ? 1 : Long.parseLong(parts.group(2));
      long last = parts.group(4) == null ? Long.MAX_VALUE : Long.parseLong(parts.group(4));
      int left = fieldOf(parts.group(1));
      int right = fieldOf(parts.group(3));
      if (first <= last && left <= right) {
        Header header = parts.group(2) == null ? Header.SEARCH : Header.FIRST_FILLED_LINE;
        return new CellRange(first, last, left, right + 1, header);
      }
    }
    throw Problem.of(Wording.quoted(range) + " is not a range")
        .exception(
            "write its top left and bottom right cells, as in A5:F15; A5:F runs to the last row");
  }

  public boolean crops() {
    return fieldLimit != Integer.MAX_VALUE;
  }

  /** The field, from 0, that the letters at the start of a reference such as AB12 name. */
  public static int fieldOf(String reference) {
    int column = 0;
    for (int at = 0; at < reference.length() && at < 4 && reference.charAt(at) >= 'A'; at++) {
      column = column * 26 + (reference.charAt(at) & 0x1f);
    }
    return column - 1;
  }

  public static String letters(int field) {
    StringBuilder letters = new StringBuilder();
    for (int rest = field + 1; rest > 0; rest = (rest - 1) / 26) {
      letters.insert(0, (char) ('A' + (rest - 1) % 26));
    }
    return letters.toString();
  }
}
