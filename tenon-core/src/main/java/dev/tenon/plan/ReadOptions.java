package dev.tenon.plan;

import dev.tenon.value.DeclaredType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@code read}, as the user typed them. The reader checks their values.
 *
 * @param dropTotals null until {@code totals:} says which
 * @param sourceColumn null for the default; the word "none" for none
 * @param incremental null unless the read is; then "true" or a table's column
 */
public record ReadOptions(
    String location,
    @Nullable String sheet,
    @Nullable Integer headerRow,
    @Nullable String range,
    @Nullable String zone,
    @Nullable String separator,
    @Nullable String encoding,
    List<String> dateFormats,
    @Nullable String decimal,
    List<String> blanks,
    Map<String, DeclaredType> types,
    Map<String, String> rename,
    @Nullable Boolean dropTotals,
    boolean missingIsBlank,
    @Nullable String sourceColumn,
    boolean keepFormulas,
    @Nullable DatabaseQuery query,
    @Nullable String incremental,
    TopicOptions topic) {

  /** With nothing but the location. */
  public static ReadOptions of(String location) {
    return new ReadOptions(
        location,
        null,
        null,
        null,
        null,
        null,
        null,
        List.of(),
        null,
        List.of(),
        Map.of(),
        Map.of(),
        null,
        false,
        null,
        false,
        null,
        null,
        TopicOptions.NONE);
  }

  /** Declares these columns text too. */
  public ReadOptions withText(List<String> columns) {
    return withType(columns, DeclaredType.TEXT);
  }

  public ReadOptions withType(List<String> columns, DeclaredType type) {
    Map<String, DeclaredType> all = new LinkedHashMap<>(types);
    columns.forEach(column -> all.put(column, type));
    return new ReadOptions(
        location,
        sheet,
        headerRow,
        range,
        zone,
        separator,
        encoding,
        dateFormats,
        decimal,
        blanks,
        all,
        rename,
        dropTotals,
        missingIsBlank,
        sourceColumn,
        keepFormulas,
        query,
        incremental,
        topic);
  }

  /** Whether the location is all that is given. */
  public boolean isBare() {
    return equals(of(location));
  }
}
