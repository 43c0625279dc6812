package dev.tenon.format.excel;

import dev.tenon.format.grid.CellRange;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's named table or defined name.
 *
 * @param sheet the name of the sheet that holds its cells
 * @param cells as in {@code A5:F15}, less a table's totals row; null unless it is one block of them
 */
record NamedRange(String name, Kind kind, String sheet, @Nullable String cells) {
  enum Kind {
    TABLE,
    TABLE_WITHOUT_HEADER,
    WORKBOOK_NAME,
    /** Other sheets may define the same name for themselves. */
    SHEET_NAME
  }

  private static final Pattern REFERENCE =
      Pattern.compile("(?:'((?:[^']|'')++)'|([^'!:(),\\[]+))!([$A-Z0-9]+)(?::([$A-Z0-9]+))?");

  /** A name that is defined by a formula such as {@code 'Q1 plan'!$A$5:$F$15}. */
  static NamedRange defined(String name, Kind kind, String formula) {
    Matcher parts = REFERENCE.matcher(formula.strip());
    if (!parts.matches()) {
      return new NamedRange(name, kind, "", null);
    }
    String sheet = parts.group(1) == null ? parts.group(2) : parts.group(1).replace("''", "'");
    String first = parts.group(3).replace("$", "");
    String last = parts.group(4) == null ? first : parts.group(4).replace("$", "");
    boolean wholeRows = first.matches("\\d+");
    return new NamedRange(
        name, kind, sheet, wholeRows ? "A" + first + ":XFD" + last : first + ":" + last);
  }

  /** Spells a block whose rows and columns count from 0. */
  static String block(int top, int bottom, int left, int right) {
    return CellRange.letters(left) + (top + 1) + ":" + CellRange.letters(right) + (bottom + 1);
  }
}
