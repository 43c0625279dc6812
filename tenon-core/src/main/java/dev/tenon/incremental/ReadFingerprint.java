package dev.tenon.incremental;

import dev.tenon.option.DatabaseQuery;
import dev.tenon.option.Formulas;
import dev.tenon.option.LayoutOptions;
import dev.tenon.option.MissingColumns;
import dev.tenon.option.ReadOptions;
import dev.tenon.store.Fingerprints;
import dev.tenon.yaml.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How the store knows a read again from run to run. Stores hold these hashes, so the text behind
 * them must stay the same for ever.
 */
final class ReadFingerprint {
  /** These options are hashed by their place in this list, and any other by its key. */
  private static final List<String> BY_POSITION =
      List.of(
          "sheet",
          "header_row",
          "range",
          "zone",
          "separator",
          "encoding",
          "date_format",
          "decimal",
          "blanks",
          "types",
          "rename",
          "totals",
          "missing",
          "source_column",
          "formulas",
          "metadata",
          "start");

  /** For these options, one choice is hashed as "true", and the other like no choice at all. */
  private static final Map<Object, Boolean> FLAGS =
      Map.of(
          LayoutOptions.Totals.DROP,
          true,
          LayoutOptions.Totals.KEEP,
          false,
          MissingColumns.BLANK,
          true,
          MissingColumns.ERROR,
          false,
          Formulas.KEEP,
          true,
          Formulas.GUARD,
          false);

  /** For these options, a list of one item is hashed as that item. */
  private static final List<String> ONE_OR_MANY = List.of("sheet", "header_row");

  /** These have no say in how a cell is read. */
  private static final List<String> IGNORED =
      List.of("location", "query", "incremental", "batch_size", "lost");

  private ReadFingerprint() {}

  /** A hash of what is read. */
  static String ofLocation(ReadOptions options) {
    DatabaseQuery query = options.query();
    return Fingerprints.hash(
        plain(options.location())
            + "\n"
            + (query == null ? "" : query.text() + query.values())
            + "\n"
            + options.incremental());
  }

  /** A hash of how it is read. An option that is not given plays no part, so more can be added. */
  static String ofOptions(ReadOptions options) {
    Map<String, Object> given = new TreeMap<>(Option.given(options));
    given.keySet().removeAll(IGNORED);
    given.replaceAll(
        (key, value) ->
            ONE_OR_MANY.contains(key) && value instanceof List<?> list && list.size() == 1
                ? list.get(0)
                : value);
    List<String> lines = new ArrayList<>();
    for (int index = 0; index < BY_POSITION.size(); index++) {
      Object value = given.remove(BY_POSITION.get(index));
      lines.add(
          index + "=" + (value != null && FLAGS.containsKey(value) ? FLAGS.get(value) : value));
    }
    lines.removeIf(line -> line.matches("\\d+=(null|false|\\[]|\\{})"));
    given.forEach((key, value) -> lines.add(key + "=" + value));
    return Fingerprints.hash(String.join("\n", lines));
  }

  /** A location without any {@code ./} in its path. */
  static String plain(String location) {
    return location.replaceAll("(?<=^|/)(\\./)+", "");
  }
}
