package dev.tenon.format.grid;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.value.spelling.Utf8Bytes;

/** Recognises the words that head a row of totals. */
public final class TotalsLabel {
  private static final String[] WORDS = {
    "total",
    "totals",
    "totale",
    "totaal",
    "totalt",
    "totaux",
    "sum",
    "summe",
    "somme",
    "suma",
    "summa",
    "subtotal",
    "grand total",
    "gesamt",
    "gesamtsumme",
    "gesamtergebnis",
    "insgesamt"
  };

  private TotalsLabel() {}

  /** Whether the row's first words start or end with such a word. It is asked of every row. */
  static boolean isIn(RowBuffer row) {
    int field = labelField(row);
    if (field < 0) {
      return false;
    }
    byte[] bytes = row.bytes;
    int start = row.starts[field];
    int end = row.ends[field];
    if (bytes[start] <= ' ') {
      start = Utf8Bytes.trimStart(bytes, start, end);
    }
    if (end - start < 3) {
      return false;
    }
    int opening = (bytes[start] | 0x20) << 8 | (bytes[start + 1] | 0x20);
    if (opening == ('t' << 8 | 'o')
        || opening == ('s' << 8 | 'u')
        || opening == ('s' << 8 | 'o')
        || opening == ('g' << 8 | 'r')
        || opening == ('g' << 8 | 'e')
        || opening == ('i' << 8 | 'n')) {
      for (String word : WORDS) {
        int after = start + word.length();
        if (Utf8Bytes.startsWith(bytes, start, end, word)
            && (after == end || !Utf8Bytes.isLetter(bytes[after]))) {
          return true;
        }
      }
    }
    return end - start > 6 && Utf8Bytes.is(bytes, end - 6, end, " total");
  }

  /** Whether the label is such a word and nothing more, unlike Total Energies. */
  public static boolean isAllOf(RowBuffer row) {
    int field = labelField(row);
    int start = Utf8Bytes.trimStart(row.bytes, row.starts[field], row.ends[field]);
    int end = Utf8Bytes.trimEnd(row.bytes, start, row.ends[field]);
    for (String word : WORDS) {
      if (Utf8Bytes.is(row.bytes, start, row.bytes[end - 1] == ':' ? end - 1 : end, word)) {
        return true;
      }
    }
    return false;
  }

  /** The first cell with a letter in it, or -1. */
  public static int labelField(RowBuffer row) {
    for (int field = 0; field < row.count; field++) {
      if ((row.marks[field] & CellFlags.LETTER) != 0) {
        return field;
      }
    }
    return -1;
  }
}
