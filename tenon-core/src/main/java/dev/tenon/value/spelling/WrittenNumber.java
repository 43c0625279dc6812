package dev.tenon.value.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a number as people write it, for a column that is declared a number and for {@code
 * toNumber}.
 *
 * <pre>
 * text            number    unit
 * 1,234.50        1234.50
 * 12,34,567       1234567           (Indian groups)
 * 1'234, 1 234    1234
 * ($50), $50-     -50       $
 * EUR 5, 5 kg     5         EUR, kg
 * 12%             0.12
 * $1.5k, DR 5     1.5, 5    $       (with the suffixes k and DR, which the caller must apply)
 * </pre>
 *
 * <p>Spark calls {@link #parse}. DuckDB has the macro {@code tenon_written_number}, which the
 * examples in {@code src/test/rules/numbers.tsv} hold to it. One thread may reuse an instance for
 * many cells.
 */
public final class WrittenNumber {
  static final int LONGEST = 80;
  private static final int LONGEST_IN_EXPRESSION = 39;
  private static final Pattern LEADING_ZEROS = Pattern.compile("^([+-]?)0+(?=\\d)");
  private static final Pattern BARE =
      Pattern.compile("[+-]?(?=\\.?\\d)(?![\\d.]{40})\\d*+\\.?\\d*+([eE][+-]?\\d{1,2})?");

  /** A number in plain digits, and its currency or unit, which is empty if it has none. */
  public record Parsed(String number, String unit) {}

  private final PlainNumber check = new PlainNumber();
  private final byte[] digits = new byte[LONGEST];
  private final byte[] plain = new byte[LONGEST + 1];
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int length;
  private int exponent;
  private int signs;
  private int unitStart;
  private int unitEnd;
  private boolean negative;
  private boolean percent;
  private boolean dressed;
  private boolean plainSpaces;
  private String suffix = "";
  private final Suffixes suffixes;

  /** A reader that also takes the words of a read's {@code suffixes}. */
  public WrittenNumber(Suffixes suffixes) {
    this.suffixes = suffixes;
  }

  /**
   * Reads one value by itself, with a point as its decimal mark; null if it is no number. Unlike a
   * column, it is limited to 39 digits and marks, and an exponent of 99. {@code 1.5k} is refused,
   * as only a read can say what its suffix means.
   */
  public static @Nullable Parsed parse(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int start = Utf8Bytes.trimStart(bytes, 0, bytes.length);
    int end = Utf8Bytes.trimEnd(bytes, start, bytes.length);
    String number = Utf8Bytes.text(bytes, start, end);
    WrittenNumber reader = new WrittenNumber(Suffixes.NONE);
    if (!BARE.matcher(number).matches()) {
      number = reader.read(bytes, start, end) == null ? null : reader.plain('.');
      if (number == null || !reader.suffix.isEmpty() || reader.exponent > LONGEST_IN_EXPRESSION) {
        return null;
      }
    }
    return new Parsed(
        reader.percent || number.contains("e") || number.contains("E")
            ? new BigDecimal(number).stripTrailingZeros().toPlainString()
            : LEADING_ZEROS.matcher(number).replaceFirst("$1"),
        reader.unit());
  }

  /** How the trimmed stretch looks as a number, or null if it is none. */
  public @Nullable CellShape read(byte[] source, int start, int limit) {
    if (limit - start > LONGEST) {
      return null;
    }
    bytes = source;
    at = start;
    end = limit;
    signs = 0;
    unitStart = unitEnd = 0;
    suffix = "";
    negative = percent = dressed = plainSpaces = false;
    readPrefix();
    if (!readDigits() || !readSuffix() || signs > 1) {
      return null;
    }
    boolean withPoint = fits('.');
    boolean withComma = fits(',');
    if (withPoint != withComma) {
      return withPoint ? CellShape.POINT_NUMBER : isAddress() ? null : CellShape.COMMA_NUMBER;
    } else if (!withPoint) {
      return null;
    } else if (indexOf('.') < exponent) {
      return CellShape.POINT_OR_THOUSANDS;
    } else if (indexOf(',') < exponent) {
      return CellShape.COMMA_OR_THOUSANDS;
    }
    return plainSpaces ? CellShape.SPACED_DIGITS : CellShape.NUMBER;
  }

  /** Whether it had more than digits and a leading sign: brackets, a currency or any suffix. */
  public boolean isDressed() {
    return dressed;
  }

  /** The currency sign or unit; empty if there is none. */
  public String unit() {
    return percent ? "" : Utf8Bytes.text(bytes, unitStart, unitEnd);
  }

  /** The word that may change its value, which {@link #plain} leaves out; empty if none does. */
  public String suffix() {
    return suffix;
  }

  /** The number last read, spelled plainly; null if it is none with this decimal mark. */
  public @Nullable String plain(char decimalMark) {
    if (!fits(decimalMark)) {
      return null;
    }
    int size = 0;
    if (negative) {
      plain[size++] = '-';
    }
    for (int i = 0; i < length; i++) {
      if (i >= exponent || Utf8Bytes.isDigit(digits[i])) {
        plain[size++] = digits[i];
      } else if (digits[i] == decimalMark) {
        plain[size++] = '.';
      }
    }
    if (!check.read(plain, 0, size)) {
      return null;
    }
    String text = Utf8Bytes.text(plain, 0, size);
    return percent ? new BigDecimal(text).movePointLeft(2).toPlainString() : text;
  }

  private void readPrefix() {
    int afterWord = Suffixes.skipLeading(bytes, at, end);
    if (afterWord > at) {
      suffix = Utf8Bytes.text(bytes, at, Utf8Bytes.trimEnd(bytes, at, afterWord));
      dressed = true;
      at = afterWord;
    }
    readBrackets();
    readSign();
    int afterGap = Utf8Bytes.trimStart(bytes, at, end);
    dressed |= afterGap > at;
    at = afterGap;
    int afterCurrency = Units.skipCurrency(bytes, at, end);
    if (afterCurrency > at) {
      if (!Utf8Bytes.isLetter(bytes[at]) || !takesSuffix(at, afterCurrency, false)) {
        unitStart = at;
        unitEnd = afterCurrency;
      }
      dressed = true;
      at = Utf8Bytes.trimStart(bytes, afterCurrency, end);
      readBrackets();
      readSign();
    }
  }

  private void readBrackets() {
    if (end - at > 2 && bytes[at] == '(' && bytes[end - 1] == ')') {
      at++;
      end--;
      signs++;
      negative = dressed = true;
    }
  }

  private void readSign() {
    boolean typographic = isAt(0xe2, 0x88, 0x92);
    if (typographic || (at < end && (bytes[at] == '-' || bytes[at] == '+'))) {
      negative = bytes[at] != '+';
      at += typographic ? 3 : 1;
      signs++;
    }
  }

  /** Copies the digits and marks, with a space for each other way to part thousands. */
  private boolean readDigits() {
    length = 0;
    boolean anyDigit = false;
    while (at < end) {
      byte value = bytes[at];
      if (Utf8Bytes.isDigit(value) || value == '.' || value == ',') {
        anyDigit |= Utf8Bytes.isDigit(value);
        digits[length++] = value;
        at++;
        continue;
      }
      int gap = value == '\'' ? 1 : isAt(0xe2, 0x80, 0x99) ? 3 : Utf8Bytes.spaceAt(bytes, at, end);
      if (gap == 0 || length == 0 || at + gap >= end || !Utf8Bytes.isDigit(bytes[at + gap])) {
        break;
      }
      plainSpaces |= gap == 1 && value != '\'';
      digits[length++] = ' ';
      at += gap;
    }
    exponent = length;
    if (anyDigit && at + 1 < end && (bytes[at] | 0x20) == 'e') {
      int first = bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1;
      int last = Utf8Bytes.skipDigits(bytes, first, end);
      if (last > first && last - first <= 2) {
        while (at < last) {
          digits[length++] = bytes[at++];
        }
      }
    }
    return anyDigit;
  }

  private boolean readSuffix() {
    if (at == end) {
      return true;
    }
    dressed = true;
    if (bytes[at] == '-' && (at + 1 == end || Utf8Bytes.spaceAt(bytes, at + 1, end) > 0)) {
      negative = true;
      signs++;
      at++;
    }
    int start = Utf8Bytes.trimStart(bytes, at, end);
    if (start == end || takesSuffix(start, end, start == at)) {
      return true;
    } else if (unitEnd > unitStart || !suffix.isEmpty()) {
      return false;
    }
    unitStart = start;
    unitEnd = end;
    percent = end - start == 1 && bytes[start] == '%';
    return percent || Units.isUnit(bytes, start, end, start == at);
  }

  private boolean takesSuffix(int start, int limit, boolean touching) {
    boolean word = Units.isUnit(bytes, start, limit, false);
    if (!suffix.isEmpty() || (!word && suffixes.isEmpty())) {
      return false;
    }
    String text = Utf8Bytes.text(bytes, start, limit);
    boolean likeSeat = touching && limit - start == 1 && !"kKmM".contains(text);
    if (suffixes.factor(text) != null || (!likeSeat && Suffixes.mayChangeValue(text))) {
      suffix = text;
    }
    return !suffix.isEmpty();
  }

  /**
   * Whether the digits are well formed with this decimal mark, all other marks parting thousands.
   */
  private boolean fits(char decimalMark) {
    int point = indexOf(decimalMark);
    if (point < exponent
        && (point == exponent - 1
            || Utf8Bytes.skipDigits(digits, point + 1, exponent) < exponent)) {
      return false;
    }
    int first = Utf8Bytes.skipDigits(digits, 0, point);
    if (first == point) {
      return first <= 1 || digits[0] != '0';
    } else if (first == 0 || first > 3 || digits[0] == '0') {
      return false;
    }
    for (int mark = first; mark < point; ) {
      int next = Utf8Bytes.skipDigits(digits, mark + 1, point);
      int group = next - mark - 1;
      boolean indian = group == 2 && first <= 2 && next < point && digits[mark] == ',';
      if (digits[mark] != digits[first] || (group != 3 && !indian)) {
        return false;
      }
      mark = next;
    }
    return true;
  }

  /** Whether the digits may be a network address, such as 192.168.100.200. */
  private boolean isAddress() {
    int parts = 1;
    int part = 0;
    for (int i = 0; i < length && part <= 255; i++) {
      parts += digits[i] == '.' ? 1 : 0;
      part =
          digits[i] == '.' ? 0 : Utf8Bytes.isDigit(digits[i]) ? part * 10 + digits[i] - '0' : 256;
    }
    return parts == 4 && part <= 255 && signs == 0 && !dressed;
  }

  private int indexOf(char mark) {
    int index = 0;
    while (index < exponent && digits[index] != mark) {
      index++;
    }
    return index;
  }

  private boolean isAt(int first, int second, int third) {
    return at + 2 < end
        && bytes[at] == (byte) first
        && bytes[at + 1] == (byte) second
        && bytes[at + 2] == (byte) third;
  }
}
