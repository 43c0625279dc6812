package dev.tenon.spark.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds Spark's version of each rule about data to the examples that the core's tests read. */
class SparkDataRulesTest {
  private final BothEngines engines = new BothEngines();

  @AfterEach
  void close() {
    engines.close();
  }

  @Test
  void numbers() throws IOException {
    check(table("numbers"), Op.PARSE_NUMBER.of(BothEngines.A), Op.PARSE_UNIT.of(BothEngines.A));
  }

  @Test
  void keys() throws IOException {
    check(table("keys"), Op.FOLD_DIGITS.of(Op.FOLD_CASE.of(Op.TIDY.of(BothEngines.A))));
  }

  @Test
  void dates() throws IOException {
    List<List<String>> examples = table("dates");
    List<Expr> reads =
        examples.stream()
            .<Expr>map(row -> Op.PARSE_TIME.of(Expr.text(row.get(1)), Expr.text(row.get(0))))
            .toList();
    assertThat(engines.onSpark(List.of(List.of("")), reads).get(0).stream().skip(1).toList())
        .isEqualTo(examples.stream().map(row -> row.get(2)).toList());
  }

  /** Each example is a text, and then what the expressions give for it. */
  private void check(List<List<String>> examples, Expr... exprs) {
    assertThat(
            engines.onSpark(examples, List.of(exprs)).stream()
                .map(row -> row.subList(1, row.size()))
                .toList())
        .isEqualTo(examples.stream().map(row -> row.subList(1, row.size())).toList());
  }

  /** In a table, a dash is a blank, and backslash escapes stand for what cannot be seen. */
  private static List<List<String>> table(String name) throws IOException {
    return Files.readAllLines(Path.of("../tenon-core/src/test/rules", name + ".tsv")).stream()
        .skip(1)
        .map(line -> Stream.of(line.split("\t", -1)).map(SparkDataRulesTest::cell).toList())
        .toList();
  }

  private static String cell(String text) {
    return text.equals("-")
        ? null
        : Pattern.compile("\\\\u(....)")
            .matcher(text.replace("\\s", " "))
            .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1), 16)));
  }
}
