package dev.tenon.table.cell;

import org.jspecify.annotations.Nullable;

/** Says how a cell looks, and keeps the details until the next. One thread uses each. */
public final class CellReader {
  private static final int PLAIN = Marks.DIGIT | Marks.POINT | Marks.MINUS;

  public final PlainNumber plain = new PlainNumber();
  public final WrittenNumber written = new WrittenNumber();
  public final WrittenDate date = new WrittenDate();

  private final CellRules rules;
  private final @Nullable DateFormats formats;
  private boolean isPlain;
  private boolean formatted;

  public CellReader(CellRules rules) {
    this.rules = rules;
    this.formats = rules.dateFormats();
  }

  public CellRules rules() {
    return rules;
  }

  /** How a filled cell of the row looks. */
  public Look read(Row row, int field) {
    int start = Bytes.trimStart(row.bytes, row.starts[field], row.ends[field]);
    return read(
        row.bytes, start, Bytes.trimEnd(row.bytes, start, row.ends[field]), row.marks[field]);
  }

  /** How a trimmed stretch, which is not empty, looks. */
  public Look read(byte[] bytes, int start, int end, int marks) {
    if ((marks & Marks.DIGIT) == 0) {
      return word(bytes, start, end);
    }
    int characters = marks & Marks.CHARACTERS;
    if (characters == Marks.DIGIT) {
      plain.readDigits(bytes, start, end);
      isPlain = true;
    } else if (Bytes.isLetter(bytes[start])) {
      isPlain = false;
      if (formats == null && !mayBeDateOrMoney(bytes, start, end, marks)) {
        return Look.TEXT;
      }
    } else {
      boolean likeIso = end - start >= 10 && bytes[start + 4] == '-' && bytes[start + 7] == '-';
      isPlain = !likeIso && plain.read(bytes, start, end);
    }
    if (!isPlain) {
      return other(bytes, start, end, marks);
    }
    if (formats != null
        && formats.fitsNumbers()
        && (characters & ~PLAIN) == 0
        && readFormatted(bytes, start, end)) {
      return Look.NUMBER_OR_DATE;
    }
    return (marks & Marks.TYPED) != 0 ? Look.NUMBER : plain.look();
  }

  /** For a cell that starts with a letter. Most such are ids or names. */
  private static boolean mayBeDateOrMoney(byte[] bytes, int start, int end, int marks) {
    boolean gapOrSign = (marks & (Marks.SPACE | Marks.NON_ASCII | Marks.DOLLAR)) != 0;
    return (gapOrSign && Units.skipCurrency(bytes, start, end) > start)
        || ((gapOrSign || end - start > "Jan-31-24".length())
            && Days.startsLikeName(bytes, start, end));
  }

  /** Whether the number last read is in {@link #plain}, rather than {@link #written}. */
  public boolean isPlain() {
    return isPlain;
  }

  /** Whether a {@code date_format} read the last date. */
  public boolean isFormatted() {
    return formatted;
  }

  private Look other(byte[] bytes, int start, int end, int marks) {
    formatted = false;
    if (formats != null && (marks & Marks.TYPED) == 0 && readFormatted(bytes, start, end)) {
      return Look.DATE;
    }
    Look look = date.read(bytes, start, end);
    if (look == null) {
      look = written.read(bytes, start, end);
    }
    return look == null ? Look.TEXT : look;
  }

  private boolean readFormatted(byte[] bytes, int start, int end) {
    byte[] iso =
        formats == null || end - start > WrittenDate.LONGEST
            ? null
            : formats.toIso(Bytes.text(bytes, start, end));
    formatted = iso != null && date.read(iso, 0, iso.length) != null;
    return formatted;
  }

  private static Look word(byte[] bytes, int start, int end) {
    if (end - start > 7) {
      return Look.TEXT;
    }
    return switch (Bytes.small(bytes[start])) {
      case 't' -> Bytes.is(bytes, start, end, "true") ? Look.BOOLEAN : Look.TEXT;
      case 'f' -> Bytes.is(bytes, start, end, "false") ? Look.BOOLEAN : Look.TEXT;
      case 'u' -> Bytes.is(bytes, start, end, "unknown") ? Look.PLACEHOLDER : Look.TEXT;
      case '-' -> end - start == 1 ? Look.PLACEHOLDER : Look.TEXT;
      case '#' -> Bytes.is(bytes, start, end, "#n/a") ? Look.MISSING : Look.TEXT;
      case 'n' ->
          Bytes.is(bytes, start, end, "na")
                  || Bytes.is(bytes, start, end, "n/a")
                  || Bytes.is(bytes, start, end, "nan")
                  || Bytes.is(bytes, start, end, "null")
              ? Look.MISSING
              : Look.TEXT;
      default -> Look.TEXT;
    };
  }
}
