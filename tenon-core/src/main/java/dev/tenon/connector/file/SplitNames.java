package dev.tenon.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Puts values in the place of the {@code *} in a write's path or sheet. The names are the same on
 * every system, so that the files can be sent to any.
 *
 * <pre>
 * value      *.csv          sheet *
 * ../South   ___South.csv   .._South
 * NUL        _NUL.csv       NUL
 * History    History.csv    History_
 * (a blank)  blank.csv      blank
 * </pre>
 */
final class SplitNames {
  private static final int LONGEST_SHEET = 31;

  /** File systems take 255, which leaves room for the rest of the name. */
  private static final int MOST_BYTES = 120;

  private static final Pattern NOT_IN_FILE =
      Pattern.compile("[\\p{Cc}<>:\"/\\\\|?*]|\\G\\.|^~|[. ]$");
  private static final Pattern NOT_IN_SHEET = Pattern.compile("[\\p{Cc}\\\\/?*\\[\\]:]|^'|'$");
  private static final Pattern DEVICE =
      Pattern.compile("(?i)(con|prn|aux|nul|conin\\$|conout\\$|(com|lpt)[0-9¹²³]) *(\\..*)?");

  private final WriteOptions template;
  private final Map<String, String> valueByName = new HashMap<>();

  SplitNames(WriteOptions template) {
    this.template = template;
  }

  /** The write of one value's rows. */
  WriteOptions of(String value) {
    String text = value.isBlank() ? "blank" : Normalizer.normalize(value, Normalizer.Form.NFC);
    String path =
        Arrays.stream(template.location().split("/", -1))
            .map(part -> part.contains("*") ? fileName(part, text) : part)
            .collect(Collectors.joining("/"));
    String sheet = template.sheet();
    return template.at(path, sheet != null && sheet.contains("*") ? sheetName(sheet, text) : sheet);
  }

  /** Likewise, but refuses a value whose name an earlier one has, in any case. */
  WriteOptions claim(String value) {
    WriteOptions write = of(value);
    String name = write.location() + (write.sheet() == null ? "" : ":" + write.sheet());
    String other =
        valueByName.putIfAbsent(name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), value);
    if (other != null) {
      String both = Wording.quoted(other) + " and " + Wording.quoted(value);
      throw Problem.of(both + " would share the name " + Wording.printable(name))
          .exception(
              "names ignore case, and cannot hold every sign or be of any length;"
                  + " in a convert step, spell the two alike or further apart");
    }
    return write;
  }

  private static String fileName(String pattern, String value) {
    String cut = cut(value, MOST_BYTES, text -> text.getBytes(UTF_8).length <= MOST_BYTES);
    String name = pattern.replace("*", NOT_IN_FILE.matcher(cut).replaceAll("_"));
    return DEVICE.matcher(name).matches() ? "_" + name : name;
  }

  private static String sheetName(String pattern, String value) {
    String cut =
        cut(value, LONGEST_SHEET, text -> pattern.replace("*", text).length() <= LONGEST_SHEET);
    String name = pattern.replace("*", NOT_IN_SHEET.matcher(cut).replaceAll("_"));
    return name.equalsIgnoreCase("History") ? name + "_" : name;
  }

  /** The longest start that fits, in whole characters, and at least one. */
  private static String cut(String value, int most, Predicate<String> fits) {
    int[] characters = value.codePoints().limit(most).toArray();
    int count = characters.length;
    while (count > 1 && !fits.test(new String(characters, 0, count))) {
      count--;
    }
    return new String(characters, 0, count);
  }
}
