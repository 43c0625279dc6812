package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.CsvSpelling;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells one column's cells for delimited text, and refuses any that would lose something. */
final class CellSpeller {
  /** Days repeat, and spelling one is slow. This many are over ten years of them. */
  private static final int REMEMBERED_DATES = 4096;

  private final String column;
  private final Charset charset;
  private final boolean holdsAll;
  private final char decimal;
  private final @Nullable String dateFormat;
  private final @Nullable DateSpeller dates;
  private final Map<String, String> spelledDates = new HashMap<>();

  CellSpeller(Column column, CsvSpelling spelling) {
    Kind kind = column.type().kind();
    CsvSpelling.Values values = spelling.of(column.name());
    this.column = column.name();
    charset = Charset.forName(spelling.encoding());
    holdsAll = charset.name().startsWith("UTF-");
    decimal = kind == Kind.NUMBER ? values.decimal() : '.';
    dateFormat = kind.isTemporal() ? values.dateFormat() : null;
    dates = dateFormat == null ? null : new DateSpeller(dateFormat);
  }

  /** Refuses a column whose name the encoding cannot hold. */
  void checkName() {
    checkCharacters(column, 0);
  }

  /**
   * The cell in UTF-8, or null if it stays as it is.
   *
   * @param number the row's, from 1 below the header
   */
  byte @Nullable [] spell(RowBuffer row, int field, long number) {
    if (row.starts[field] == row.ends[field]) {
      return null;
    } else if (decimal != '.') {
      return row.text(field).replace('.', decimal).getBytes(UTF_8);
    } else if (dates != null) {
      return date(dates, row.text(field), number).getBytes(UTF_8);
    } else if (!holdsAll) {
      checkCharacters(row.text(field), number);
    }
    return null;
  }

  private String date(DateSpeller speller, String cell, long number) {
    String spelled = spelledDates.get(cell);
    if (spelled == null) {
      spelled = speller.spell(cell);
      if (spelled == null) {
        String format = Wording.quoted(String.valueOf(dateFormat));
        throw refusal(
            number,
            cell + ", which the date format " + format + " cannot hold",
            "give the column a date_format that holds all of it, such as dd.MM.yyyy;"
                + " to drop a part on purpose, make the column text with formatDate");
      }
      checkCharacters(spelled, number);
      if (spelledDates.size() < REMEMBERED_DATES) {
        spelledDates.put(cell, spelled);
      }
    }
    return spelled;
  }

  private void checkCharacters(String text, long number) {
    if (holdsAll || survives(text)) {
      return;
    }
    int lost =
        text.codePoints()
            .filter(each -> !survives(Character.toString(each)))
            .findFirst()
            .orElse(text.codePointAt(0));
    String code = String.format(Locale.ROOT, " (U+%04X)", lost);
    throw refusal(
        number,
        Wording.quoted(Character.toString(lost)) + code + ", which " + charset.name() + " lacks",
        "replace the character, or write UTF-8, which Excel opens rightly with bom: true");
  }

  /** Asking the encoder is not enough: Shift_JIS takes a yen sign, and gives a backslash back. */
  private boolean survives(String text) {
    return new String(text.getBytes(charset), charset).equals(text);
  }

  private TenonException refusal(long number, String what, String hint) {
    String place = number == 0 ? "the name" : "row " + number;
    return Problem.of(place + " of the column " + Wording.quoted(column) + " has " + what)
        .exception(hint);
  }
}
