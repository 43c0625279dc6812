package dev.tenon.format.parquet;

import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.ExistingTable;
import dev.tenon.format.RowEdits;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.CsvQuoting;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies an append or an upsert to Parquet. The file is written again, but an old value never
 * passes through text, and a new one that its column's type would change stops the run.
 */
final class ParquetEditor {
  /** Types that the engine reads, but would write as others. */
  private static final String UNKEPT =
      """
      SELECT name, CASE WHEN type = 'INT96' THEN 'INT96 timestamps' ELSE 'decimals of more than 38 digits' END \
      FROM parquet_schema(%s) WHERE type = 'INT96' OR precision > 38""";

  private static final String LEAVES =
      """
      SELECT name, concat_ws(' ', duckdb_type, CASE WHEN converted_type LIKE '%%MILLIS' \
      OR logical_type LIKE '%%MILLIS=Milli%%' THEN 'in milliseconds' END) \
      FROM parquet_schema(%s) WHERE type IS NOT NULL""";

  private static final String UNTYPED = "VARCHAR|\"?NULL\"?";

  private final ExistingTable old;
  private final WriteSettings settings;
  private final DuckDb engine;
  private final String file;
  private final List<List<@Nullable String>> leaves;
  private final ParquetColumns columns;
  private final List<ParquetType> needed;
  private String edited = "";
  private int nextField;
  private boolean sameSchema = true;

  private ParquetEditor(ExistingTable old, WriteSettings settings, DuckDb engine) {
    this.old = old;
    this.settings = settings;
    this.engine = engine;
    file = ParquetColumns.literalPath(old.file());
    for (List<@Nullable String> column : query(UNKEPT.formatted(file))) {
      throw cannotKeep(column);
    }
    leaves = query(LEAVES.formatted(file));
    columns = new ParquetColumns(engine, old.file(), settings.name(), new WideDecimals(List.of()));
    needed =
        settings.columns().stream().map(column -> new ParquetType(column.type().kind())).toList();
  }

  static Path apply(ExistingTable old, RowEdits edits, WriteSettings settings, ScanJob job)
      throws IOException {
    Path target = job.workspace().newFile("out");
    try (DuckDb engine = new DuckDb(job.workspace())) {
      ParquetEditor editor = new ParquetEditor(old, settings, engine);
      editor.stage(edits, job.newFile());
      editor.write(target);
    }
    return target;
  }

  /** Each edit's place, whether it removes the row, and for each column a flag and the new cell. */
  private void stage(RowEdits edits, Path staged) throws IOException {
    List<String> names = new ArrayList<>(List.of("place", "removes"));
    for (int column = 0; column < needed.size(); column++) {
      names.addAll(List.of("changes" + column, "c" + column));
    }
    long next = old.survey().rows();
    int longest = 0;
    try (Writer out = Files.newBufferedWriter(staged)) {
      out.write(CsvQuoting.header(names));
      for (RowBuffer row; (row = edits.next()) != null; ) {
        StringBuilder line = new StringBuilder();
        line.append(edits.isNew() ? next++ : edits.position()).append(edits.removes() ? ",y" : ",");
        for (int column = 0; column < needed.size(); column++) {
          boolean changes = edits.changes(column) && !edits.removes();
          line.append(changes ? ",y," + CsvQuoting.field(row.text(column)) : ",,");
          if (changes) {
            needed.get(column).add(row, column);
            refuseIfRounded(column, row.text(column));
          }
        }
        longest = Math.max(longest, line.length());
        out.append(line).append('\n');
      }
    }
    edited = ParquetWriter.readRows(staged, names, 3 * longest, true);
  }

  private String typeOf(int column) {
    return columns.typeOf(old.fields().get(column));
  }

  /** A cast would round these without a word. */
  private void refuseIfRounded(int column, String cell) {
    if (cell.isEmpty() || column >= old.fields().size()) {
      return;
    }
    String type = typeOf(column);
    Kind kind = settings.columns().get(column).type().kind();
    boolean fits = true;
    if (type.matches("DECIMAL.*\\)|[A-Z]*INT|U?INTEGER|DOUBLE|FLOAT")) {
      fits = kind.hasDigits() && !cell.matches("[+-]?0\\d.*") && holds(type, new BigDecimal(cell));
    } else if (type.equals("DATE")) {
      fits = cell.matches(".{10}( 00:00:00)?");
    } else if (type.startsWith("TIMESTAMP") && !type.endsWith("]")) {
      int digits = type.endsWith("_NS") ? 9 : isInMilliseconds(column) ? 3 : 6;
      fits =
          !cell.matches(".*\\.\\d{" + digits + "}0*[1-9].*")
              && (kind == Kind.INSTANT) == type.endsWith("ZONE");
    }
    if (!fits) {
      throw misfit(column, cell);
    }
  }

  private static boolean holds(String type, BigDecimal number) {
    if (type.equals("DOUBLE") || type.equals("FLOAT")) {
      String kept =
          type.equals("FLOAT")
              ? Float.toString(number.floatValue())
              : Double.toString(number.doubleValue());
      return !kept.endsWith("Infinity") && new BigDecimal(kept).compareTo(number) == 0;
    }
    int scale = type.startsWith("DECIMAL") ? Integer.parseInt(type.replaceAll(".*,|\\)", "")) : 0;
    return number.stripTrailingZeros().scale() <= scale;
  }

  private boolean isInMilliseconds(int column) {
    String name = settings.columns().get(column).name();
    return leaves.stream()
        .anyMatch(
            leaf ->
                ("." + name).endsWith("." + leaf.get(0))
                    && String.valueOf(leaf.get(1)).endsWith("milliseconds"));
  }

  private void write(Path target) {
    List<String> values = new ArrayList<>();
    columns
        .members()
        .forEach(
            member ->
                values.add(value(member) + " AS " + ParquetColumns.identifier(member.name())));
    for (int column = old.fields().size(); column < needed.size(); column++) {
      sameSchema = false;
      values.add(
          needed.get(column).cast("edit.c" + column)
              + " AS "
              + ParquetColumns.identifier(settings.columns().get(column).name()));
    }
    query(
        """
        COPY (SELECT %s FROM (SELECT struct_pack(*COLUMNS(*)) AS was, row_number() OVER () - 1 AS place FROM %s) AS old \
        FULL JOIN %s AS edit ON old.place = edit.place::BIGINT WHERE edit.removes IS NULL \
        ORDER BY coalesce(old.place, edit.place::BIGINT)) TO %s (FORMAT parquet%s)"""
            .formatted(
                String.join(", ", values),
                columns.table(),
                edited,
                DuckDb.literal(target.toString()),
                metadata()));
    List<List<@Nullable String>> written =
        query(LEAVES.formatted(ParquetColumns.literalPath(target)));
    for (int leaf = 0; leaf < leaves.size(); leaf++) {
      String type = String.valueOf(leaves.get(leaf).get(1));
      if (!type.equals(written.get(leaf).get(1)) && !type.matches(UNTYPED)) {
        throw cannotKeep(leaves.get(leaf));
      }
    }
  }

  /** SQL for a column or a struct: the old value, unless the edit changes it. */
  private String value(ParquetColumns.Member member) {
    String was =
        "old.was"
            + member.path().stream()
                .map(name -> "[" + DuckDb.literal(name) + "]")
                .collect(Collectors.joining());
    if (!member.children().isEmpty()) {
      int first = nextField;
      String packed =
          member.children().stream()
              .map(child -> ParquetColumns.identifier(child.name()) + " := " + value(child))
              .collect(Collectors.joining(", "));
      String filled =
          IntStream.range(first, nextField)
              .map(old.fields()::indexOf)
              .filter(column -> column >= 0)
              .mapToObj(column -> " AND edit.c" + column + " IS NULL")
              .collect(Collectors.joining());
      return "CASE WHEN %s IS NULL%s THEN NULL ELSE struct_pack(%s) END"
          .formatted(was, filled, packed);
    }
    int column = old.fields().indexOf(nextField++);
    if (column < 0) {
      return was;
    }
    String type = typeOf(column);
    String cell = "edit.c" + column;
    boolean blank = old.survey().column(old.fields().get(column)).filled() == 0;
    if (blank && type.matches(UNTYPED) && needed.get(column).form() != ParquetType.Form.VARCHAR) {
      // A column with no values was written as text only for want of a type.
      sameSchema = false;
      return needed.get(column).cast(cell);
    }
    boolean nested = type.endsWith("]") || type.startsWith("MAP(");
    String cast =
        nested
            ? "%s::JSON::%s".formatted(cell, type)
            : type.equals("BLOB")
                ? "encode(" + cell + ")"
                : type.endsWith("TIME ZONE") && type.startsWith("TIMESTAMP")
                    ? ParquetType.instant(cell)
                    : cell + "::" + type;
    String differs =
        nested
            ? "to_json(try(%1$s))::VARCHAR IS DISTINCT FROM try(json(%2$s))::VARCHAR OR NOT json_valid(%2$s)"
                .formatted(cast, cell)
            : "try(" + cast + ") IS NULL";
    for (List<@Nullable String> row :
        query(
            "SELECT %1$s FROM %2$s AS edit WHERE %1$s IS NOT NULL AND (%3$s) LIMIT 1"
                .formatted(cell, edited, differs))) {
      throw misfit(column, String.valueOf(row.get(0)));
    }
    String chosen =
        "CASE WHEN edit.changes%s IS NULL THEN %s ELSE %s END".formatted(column, was, cast);
    return type.equals("TIMESTAMP") && isInMilliseconds(column)
        ? "(" + chosen + ")::TIMESTAMP_MS"
        : chosen;
  }

  /** Other programs describe the schema there, which holds only while that is the same. */
  private String metadata() {
    StringJoiner pairs = new StringJoiner(", ", ", KV_METADATA {", "}").setEmptyValue("");
    for (List<@Nullable String> pair :
        query("SELECT try(decode(key)), value::VARCHAR FROM parquet_kv_metadata(" + file + ")")) {
      String key = pair.get(0);
      if (key != null && (sameSchema || key.equals(ParquetSchema.PADDED_KEY))) {
        pairs.add(
            DuckDb.literal(key)
                + ": "
                + DuckDb.literal(Objects.requireNonNullElse(pair.get(1), ""))
                + "::BLOB");
      }
    }
    return pairs.toString();
  }

  private TenonException misfit(int column, String cell) {
    return Problem.of(
            "%s is %s in %s, which cannot hold %s"
                .formatted(
                    Wording.printable(settings.columns().get(column).name()),
                    typeOf(column),
                    settings.name(),
                    Wording.quoted(cell)))
        .exception(
            "change the value with convert, or write the union of the old and the new rows to another file");
  }

  private TenonException cannotKeep(List<@Nullable String> column) {
    return Problem.of(
            "adding to %s would change the type of %s: Tenon does not write %s"
                .formatted(
                    settings.name(),
                    Wording.printable(String.valueOf(column.get(0))),
                    column.get(1)))
        .exception("write the union of the old and the new rows to another file");
  }

  private List<List<@Nullable String>> query(String sql) {
    return engine.query("writing " + settings.name(), sql);
  }
}
