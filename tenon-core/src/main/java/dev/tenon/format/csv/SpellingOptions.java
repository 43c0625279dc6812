package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.tenon.format.CsvSpelling;
import dev.tenon.option.FileWriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import dev.tenon.yaml.PerColumn;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the options of a write to delimited text, and gives the spelling that they ask for. */
final class SpellingOptions {
  private SpellingOptions() {}

  static CsvSpelling of(FileWriteOptions options, char separator, List<Column> columns) {
    Charset named = TextFile.charsetOf(options.encoding());
    // These two names promise a mark. Windows expects the low byte of UTF-16 first.
    boolean bom =
        options.bom() || named.equals(UTF_16) || "utf-8-sig".equalsIgnoreCase(options.encoding());
    Charset charset = named.equals(UTF_16) ? UTF_16LE : named;
    checkWritable(charset, bom);
    char decimal = decimal(options.decimal());
    PerColumn dates = Objects.requireNonNullElse(options.dateFormat(), PerColumn.all(List.of()));
    Map<String, CsvSpelling.Values> own = new HashMap<>();
    dates
        .named()
        .forEach(
            (name, formats) ->
                own.put(dateColumn(name, columns), new CsvSpelling.Values(decimal, only(formats))));
    CsvSpelling.Values others = new CsvSpelling.Values(decimal, only(dates.others()));
    return new CsvSpelling(separator, "\n", charset.name(), bom, others, own);
  }

  private static void checkWritable(Charset charset, boolean bom) {
    // One that adds a mark of its own would repeat it for each batch of rows.
    if (!charset.canEncode() || "aa".getBytes(charset).length != 2 * "a".getBytes(charset).length) {
      throw Problem.of("Tenon does not write the encoding " + charset.name())
          .exception("common ones are utf-8, windows-1252, iso-8859-1, utf-16 and shift_jis");
    } else if (bom && !charset.newEncoder().canEncode(DelimitedWriter.BOM)) {
      throw Problem.of(charset.name() + " has no byte-order mark")
          .exception("remove bom:, or remove encoding: to write UTF-8");
    }
  }

  private static char decimal(@Nullable String given) {
    if (given != null && !given.equals(".") && !given.equals(",")) {
      throw Problem.of("decimal cannot be " + Wording.quoted(given))
          .exception("write decimal: \".\" or decimal: \",\"");
    }
    return given == null ? '.' : given.charAt(0);
  }

  private static @Nullable String only(List<String> formats) {
    if (formats.size() > 1) {
      throw Problem.of("a write spells a column's dates in one way, but date_format is a list")
          .exception("give one format, or one for each column, as in {day: dd.MM.yyyy}");
    }
    formats.forEach(DateSpeller::new);
    return formats.isEmpty() ? null : formats.get(0);
  }

  private static String dateColumn(String name, List<Column> columns) {
    if (columns.isEmpty()) {
      // A write is also checked before its columns are known.
      return name;
    }
    Names names = new Names(columns.stream().map(Column::name).toList());
    List<Integer> found = names.find(name);
    if (found.size() != 1) {
      throw Problem.of("date_format names " + Wording.quoted(name) + ", which is not a column")
          .exception(Suggestions.hint(name, names.all(), "columns"));
    }
    Column column = columns.get(found.get(0));
    Kind kind = column.type().kind();
    if (!kind.isTemporal() && kind != Kind.EMPTY) {
      throw Problem.of("date_format names " + Wording.quoted(name) + ", which is " + kind.label())
          .exception("make it a date first, with date_format on the read or with toDate");
    }
    return column.name();
  }
}
