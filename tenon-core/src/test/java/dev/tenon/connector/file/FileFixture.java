package dev.tenon.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDb;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.option.WriteOptions;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.problem.TenonException;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files, and ways to see what the engine gets from them. */
abstract class FileFixture {
  @TempDir Path folder;
  Workspace workspace;
  FileSources sources;
  private DuckDb engine;

  @BeforeEach
  void start() {
    workspace = new Workspace(3, null, (activity, done) -> {});
    sources = new FileSources(folder, workspace);
  }

  @AfterEach
  void stop() {
    if (engine != null) {
      engine.close();
    }
    workspace.close();
  }

  DuckDb engine() {
    engine = engine == null ? new DuckDb(workspace) : engine;
    return engine;
  }

  TestRead file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  TestRead file(String name, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new TestRead(name);
  }

  TestRead csv(String text) {
    return file("a.csv", text);
  }

  Source open(TestRead read) {
    return sources.open(read.options());
  }

  /** The header and the rows, each with bars between its cells. */
  List<String> table(TestRead read) {
    Source source = open(read);
    List<String> lines = new ArrayList<>(List.of(String.join("|", names(source))));
    rows(source).forEach(row -> lines.add(String.join("|", row)));
    return lines;
  }

  String refusal(TestRead read) {
    return refusal(() -> open(read));
  }

  static String refusal(Executable action) {
    return assertThrows(TenonException.class, action).getMessage();
  }

  static List<String> names(Source source) {
    return source.columns().stream().map(Column::name).toList();
  }

  static List<Kind> kinds(Source source) {
    return source.columns().stream().map(column -> column.type().kind()).toList();
  }

  static Type type(Source source, int column) {
    return source.columns().get(column).type();
  }

  /** The rows as DuckDB's strict reader sees them, which the cursor must see too. */
  List<List<String>> rows(Source source) {
    List<List<String>> rows = new ArrayList<>();
    for (CleanCsv part : source.parts()) {
      List<List<String>> records = records(part);
      assertThat(records.size()).isEqualTo(part.rows());
      assertThat(records.equals(walk(part))).as("the cursor agrees with the engine").isTrue();
      for (List<String> record : records) {
        rows.add(
            part.fields().stream()
                .map(
                    field ->
                        field >= 0
                            ? record.get(field)
                            : field == CleanCsv.LABEL ? part.label() : "")
                .toList());
      }
    }
    return rows;
  }

  private List<List<String>> records(CleanCsv part) {
    String columns =
        IntStream.range(0, part.width())
            .mapToObj(field -> "c" + field + ": 'VARCHAR'")
            .collect(Collectors.joining(", "));
    String sql =
        "SELECT coalesce(COLUMNS(*), '') FROM read_csv(%s, auto_detect = false, header = true, delim = %s, quote = '\"', escape = '\"', max_line_size = %s, parallel = %s, columns = {%s})"
            .formatted(
                DuckDb.literal(part.path().toString().replace("[", "[[]")),
                DuckDb.literal(String.valueOf(part.separator())),
                part.longestRecord() + 2,
                !part.multiline(),
                columns);
    return engine().query("testing", sql);
  }

  private List<List<String>> walk(CleanCsv part) {
    List<List<String>> records = new ArrayList<>();
    for (CsvCursor.Range range : CsvCursor.ranges(part)) {
      try (CsvCursor cursor = new CsvCursor(part, range)) {
        while (cursor.next()) {
          assertThat(part.quoted() || !cursor.anyQuoted()).isTrue();
          records.add(IntStream.range(0, part.width()).mapToObj(cursor::text).toList());
        }
      }
    }
    return records;
  }

  static WriteOptions to(String location) {
    return new WriteOptions(location, null, null, false);
  }

  /** Declares an output and finishes it, with the rows written as an engine writes them. */
  static List<String> stage(
      FileOutputs outputs, WriteOptions options, List<Column> columns, List<List<String>> rows) {
    LocalOutput output = outputs.declare(options, columns);
    StringBuilder text = new StringBuilder(line(columns.stream().map(Column::name).toList()));
    rows.forEach(row -> text.append(line(row)));
    try {
      Files.writeString(output.rowsFile(), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return output.finish(rows.size());
  }

  /** Writes the table that a read gives. */
  List<String> copy(TestRead read, WriteOptions options) {
    Source source = open(read);
    try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
      List<String> notes = stage(outputs, options, source.columns(), rows(source));
      outputs.commit();
      return notes;
    }
  }

  static String line(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.matches("[^,\"\r\n]*") ? cell : quoted(cell))
        .collect(Collectors.joining(",", "", "\n"));
  }

  static String quoted(String cell) {
    return '"' + cell.replace("\"", "\"\"") + '"';
  }
}
