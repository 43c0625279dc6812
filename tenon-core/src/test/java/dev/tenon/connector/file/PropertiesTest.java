package dev.tenon.connector.file;

import static dev.tenon.connector.file.RandomTable.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.plan.Source;
import dev.tenon.problem.TenonException;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.Kind;
import dev.tenon.value.Placeholders;
import dev.tenon.value.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold for any table, tried on seeded random ones. */
class PropertiesTest extends FileFixture {
  private static final String NUMBER = "[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,2})?";
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final String TIMESTAMP = DATE + " \\d\\d:\\d\\d:\\d\\d(\\.\\d*[1-9])?";
  private static final Map<Kind, String> SPELLINGS =
      Map.of(
          Kind.EMPTY,
          "",
          Kind.TEXT,
          "(?s).*[^ \t\r\n\u00a0].*",
          Kind.CODE,
          "[+-]?\\d+(\\.\\d+)?",
          Kind.NUMBER,
          NUMBER,
          Kind.BOOLEAN,
          "true|false",
          Kind.DATE,
          DATE,
          Kind.TIMESTAMP,
          TIMESTAMP,
          Kind.INSTANT,
          DATE + "[T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)? ?(Z|[+-]\\d\\d(:?\\d\\d)?)");

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "csv.gz", "json", "jsonl", "jsonl.gz", "xlsx", "parquet"})
  void aTableComesBackFromEachFormat(String extension) {
    for (int seed = 0; seed < 40; seed++) {
      RandomTable table = RandomTable.of(new Random(seed * 7919L));
      List<Column> columns =
          IntStream.range(0, table.names().size())
              .mapToObj(
                  column ->
                      new Column(
                          table.names().get(column), Type.anyText().as(table.kinds().get(column))))
              .toList();
      try (FileOutputs outputs = new FileOutputs(folder, workspace)) {
        stage(outputs, to("out." + extension), columns, table.rows());
        outputs.commit();
      }
      Source back = open(new TestRead("out." + extension).with("decimal", "."));
      assertThat(names(back)).as("seed %s", seed).isEqualTo(table.names());
      assertThat(rows(back)).as("seed %s", seed).isEqualTo(table.rows());
      for (int column = 0; column < columns.size(); column++) {
        Kind kind = table.kinds().get(column);
        // A column whose every number Excel would round is all text there.
        Kind otherwise = kind == Kind.NUMBER && extension.equals("xlsx") ? Kind.CODE : kind;
        assertThat(kinds(back).get(column)).as("seed %s", seed).isIn(kind, otherwise);
      }
    }
  }

  @Test
  void aTableIsTheSameInEveryDialect() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed * 7919L);
      RandomTable table = RandomTable.of(random);
      String separator = pick(random, List.of(",", ";", "\t", "|"));
      List<String> lineEnds =
          pick(
              random,
              List.of(
                  List.of("\n"), List.of("\r\n"), List.of("\r"), List.of("\n", "\r\n", "\n\n")));
      boolean quoteAll = random.nextBoolean();
      StringBuilder text = new StringBuilder(pick(random, List.of("", "", "\ufeff", "Title\n\n")));
      List<List<String>> lines = new ArrayList<>(List.of(table.names()));
      lines.addAll(table.rows());
      for (List<String> line : lines) {
        List<String> cells =
            line.stream()
                .map(
                    cell ->
                        quoteAll || cell.contains(separator) || cell.matches("(?s).*[\"\r\n].*")
                            ? quoted(cell)
                            : cell)
                .toList();
        text.append(String.join(separator, cells)).append(pick(random, lineEnds));
      }
      Source source = open(csv(text.toString()).with("decimal", ".").with("formulas", "keep"));
      assertThat(names(source)).as("seed %s", seed).isEqualTo(table.names());
      assertThat(rows(source)).as("seed %s", seed).isEqualTo(table.rows());
      assertThat(kinds(source)).as("seed %s", seed).isEqualTo(table.kinds());
    }
  }

  @Test
  void anyTextIsRefusedOrGivesCellsThatKeepTheirColumnsPromises() {
    List<String> scraps =
        List.of(
            "1",
            "0",
            "25",
            "000",
            "1234",
            ".",
            ".",
            ",",
            "-",
            "+",
            "e",
            "E",
            " ",
            "\u00a0",
            "\"",
            "'",
            "$",
            "%",
            "NA",
            "n/a",
            "true",
            "2024-01-31",
            "T09:05",
            " 10:00:00",
            "Z",
            "/",
            "Jan",
            "\t",
            "=");
    int read = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed * 7919L);
      StringBuilder text = new StringBuilder("a;b;c;d;e;f\n");
      for (int cell = 1, cells = 6 * (1 + random.nextInt(2)); cell <= cells; cell++) {
        for (int count = random.nextInt(5); count > 0; count--) {
          text.append(pick(random, scraps));
        }
        text.append(cell % 6 == 0 ? "\n" : ";");
      }
      try {
        Source source = open(csv(text.toString()));
        for (List<String> row : rows(source)) {
          for (int column = 0; column < row.size(); column++) {
            checkPromises(type(source, column), row.get(column), text.toString());
          }
        }
        read++;
      } catch (TenonException e) {
        assertThat(e).hasMessageStartingWith("a.csv");
      }
    }
    assertThat(read).isGreaterThan(1000);
  }

  private static void checkPromises(Type type, String cell, String file) {
    assertThat(type.traits()).as("%s in %s", cell, file).containsAll(traitsOf(cell, type.kind()));
    if (!cell.isEmpty()) {
      assertThat(cell).as(file).matches(SPELLINGS.get(type.kind()));
    }
    if (!cell.isEmpty() && type.kind().hasDigits()) {
      BigDecimal number = new BigDecimal(cell).stripTrailingZeros();
      assertThat(type.digits().fraction()).as(cell).isGreaterThanOrEqualTo(number.scale());
      assertThat(type.digits().whole())
          .as(cell)
          .isGreaterThanOrEqualTo(number.signum() == 0 ? 0 : number.precision() - number.scale());
    }
  }

  private static Set<ColumnTrait> traitsOf(String cell, Kind kind) {
    String trimmed = cell.replace('\u00a0', ' ').strip();
    boolean number = trimmed.matches(NUMBER);
    Map<ColumnTrait, Boolean> present =
        Map.of(
            ColumnTrait.BLANKS, cell.isEmpty(),
            ColumnTrait.CAPITALS, cell.matches("(?s).*[A-Z].*"),
            ColumnTrait.NON_ASCII, cell.matches("(?s).*\\P{ASCII}.*"),
            ColumnTrait.ODD_SPACES, cell.matches("(?s) .*|.* |.*(  |\\p{Cntrl}).*"),
            ColumnTrait.ODD_DIGITS,
                number
                    && !new BigDecimal(trimmed)
                        .stripTrailingZeros()
                        .toPlainString()
                        .equals(trimmed),
            ColumnTrait.EXPONENT, number && trimmed.matches(".*[eE].*"),
            ColumnTrait.PLACEHOLDER, Placeholders.WORDS.contains(trimmed.toLowerCase(Locale.ROOT)),
            ColumnTrait.FORMULA, kind.isText() && cell.matches("(?s)[=+@'-].*"));
    Set<ColumnTrait> traits = EnumSet.allOf(ColumnTrait.class);
    traits.removeIf(trait -> !present.getOrDefault(trait, false));
    return traits;
  }
}
