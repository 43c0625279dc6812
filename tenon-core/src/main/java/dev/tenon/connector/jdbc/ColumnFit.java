package dev.tenon.connector.jdbc;

import dev.tenon.connector.jdbc.SqlType.Family;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.problem.Wording;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import dev.tenon.value.Zone;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Converts the cells of one column for a table's column, and refuses any that the database would
 * change: {@code 1.239} for a {@code numeric(8,2)}, say, or the code {@code 007} for an integer.
 *
 * @param required whether the table's column is {@code NOT NULL}
 * @param key whether the column is part of the write's {@code key:}
 */
record ColumnFit(Type from, SqlType to, boolean required, boolean key, boolean sqlite) {

  /** Why a cell cannot be written, and what to do. */
  static final class CellRefused extends Exception {
    private static final long serialVersionUID = 1L;
    final String hint;

    CellRefused(String reason, String hint) {
      super(reason);
      this.hint = hint;
    }
  }

  /** Whether the cell can go as it is, by a test quick enough for most cells of a large table. */
  boolean isPlain(RowBuffer row, int field) {
    int length = row.ends[field] - row.starts[field];
    int characters = row.marks[field] & CellFlags.CHARACTERS;
    return length > 0
        && switch (to.family()) {
          case TEXT -> length <= to.size();
          case INTEGER ->
              from.kind() == Kind.NUMBER
                  && characters == CellFlags.DIGIT
                  && length <= SqlDialect.LONG_DIGITS;
          case DECIMAL -> from.kind() == Kind.NUMBER && !sqlite && to.scale() == SqlType.UNLIMITED;
          case DATE -> from.kind() == Kind.DATE;
          default -> false;
        };
  }

  /** The text for the database, or null. */
  @Nullable String fit(String text) throws CellRefused {
    if (text.isEmpty()) {
      return blank();
    }
    return switch (to.family()) {
      case TEXT -> text(text);
      case INTEGER, DECIMAL, FLOAT -> number(text);
      case BOOLEAN -> bool(text);
      case DATE, TIMESTAMP, INSTANT -> temporal(text);
      case TIME -> withinScale(text);
      case BINARY -> bytes(text);
      case OTHER -> text;
      case ANY -> untyped(text);
    };
  }

  private @Nullable String blank() throws CellRefused {
    if (key) {
      throw new CellRefused("is blank, and it is the key", "filter out the rows with no key");
    } else if (required && to.family() != Family.TEXT) {
      throw new CellRefused(
          "is blank, and the table needs a value",
          "fill it with ifNull(), or filter out such rows");
    }
    // Empty text and null are both read as a blank, so a blank goes back as whichever is allowed.
    return required ? "" : null;
  }

  private String text(String text) throws CellRefused {
    if (text.codePointCount(0, text.length()) > to.size()) {
      throw refused(text, "is too long for", "shorten it with left(), or widen the table's column");
    }
    return text;
  }

  private String untyped(String text) throws CellRefused {
    // Under most type names that it does not know, SQLite turns digits into a number.
    return !to.equals(SqlType.UNTYPED) && SqlValueText.isNumber(text.strip()) ? number(text) : text;
  }

  private String number(String text) throws CellRefused {
    if (!SqlValueText.isNumber(text)) {
      throw refused(
          text,
          "is no number, as needed by",
          "convert the column, or make the table's column text");
    } else if (from.kind() != Kind.NUMBER && text.matches("\\+.*|-?0\\d.*")) {
      throw refused(
          text,
          "would lose its leading zero or sign in",
          "make the table's column text, or convert this one to a number");
    }
    BigDecimal number = new BigDecimal(text);
    BigDecimal shortest = number.stripTrailingZeros();
    if (number.signum() != 0
        && ((shortest.scale() > to.scale() && !keepsFractions()) || !survivesFloating(shortest))) {
      throw refused(
          text, "would be rounded by", "round it with round(), or widen the table's column");
    }
    boolean tooLarge =
        to.family() == Family.DECIMAL
            && to.size() != SqlType.UNLIMITED
            && number.signum() != 0
            && shortest.precision() - shortest.scale() > to.size() - to.scale();
    if (tooLarge) {
      throw refused(text, "is too large for", "widen the table's column");
    }
    return to.family() == Family.INTEGER ? shortest.toPlainString() : text;
  }

  /** SQLite stores a fraction as it is in a column of integers, or else refuses it. */
  private boolean keepsFractions() {
    return sqlite && to.family() == Family.INTEGER;
  }

  /** Whether the number would come back, if the column keeps it in floating point. */
  private boolean survivesFloating(BigDecimal number) {
    if (to.family() != Family.FLOAT) {
      boolean fitsLong = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
      if (!sqlite || !SqliteDialect.converts(to) || fitsLong) {
        return true;
      }
    }
    boolean single = to.family() == Family.FLOAT && to.size() == SqlType.SINGLE_DIGITS;
    String back =
        single ? SqlValueText.of(number.floatValue()) : SqlValueText.of(number.doubleValue());
    return SqlValueText.isNumber(back) && new BigDecimal(back).compareTo(number) == 0;
  }

  private String bool(String text) throws CellRefused {
    return switch (text) {
      case "true", "1" -> "true";
      case "false", "0" -> "false";
      default ->
          throw refused(
              text,
              "is neither true nor false, as needed by",
              "convert the column, or change the table's");
    };
  }

  private String temporal(String text) throws CellRefused {
    if (!from.kind().isTemporal()) {
      throw refused(
          text,
          "is no date, as needed by",
          "give the column a type under types:, or convert it with toDate()");
    } else if (to.family() == Family.INSTANT) {
      return withinScale(SqlTimes.hasZone(text) ? instant(text) : zoned(text));
    } else if (sqlite && to.family() == Family.TIMESTAMP) {
      // It is kept as the text that it is.
      return text;
    } else if (SqlTimes.hasZone(text)) {
      throw refused(
          text,
          "would lose its zone in",
          "give the table's column a type with a zone, or convert this one with formatDate()");
    } else if (to.family() == Family.TIMESTAMP) {
      return withinScale(text);
    }
    LocalDateTime temporal = SqlTimes.local(text);
    if (!temporal.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw refused(
          text,
          "would lose its time in",
          "drop the time with startOf('day', ...), or change the table's column");
    }
    return temporal.toLocalDate().toString();
  }

  private String instant(String text) {
    return sqlite ? text : SqlTimes.format(SqlTimes.instant(text));
  }

  private String zoned(String text) throws CellRefused {
    if (from.zone() == null) {
      throw refused(
          text, "has no zone, as needed by", "name its zone on the read, such as zone: UTC");
    }
    OffsetDateTime instant = from.zone().instantOf(SqlTimes.local(text));
    if (instant == null) {
      throw refused(
          text,
          "was skipped or repeated by the clocks, so is no one instant for",
          "add " + Zone.EARLIER + " or " + Zone.LATER + " to the read");
    }
    return SqlTimes.format(instant);
  }

  private String withinScale(String text) throws CellRefused {
    if (SqlTimes.decimals(text) > to.scale()) {
      throw refused(
          text,
          "would be rounded by",
          "give the table's column more digits for seconds, or make it text");
    }
    return text;
  }

  private String bytes(String text) throws CellRefused {
    if (!SqlValueText.isBytes(text)) {
      throw refused(
          text,
          "is not bytes, as needed by",
          "spell them as \\x and hexadecimal digits, or make the table's column text");
    }
    return text;
  }

  private CellRefused refused(String text, String trouble, String hint) {
    String type = Wording.printable(to.toString());
    return new CellRefused(
        "holds " + Wording.quoted(text) + ", which " + trouble + " the type " + type, hint);
  }
}
