package dev.tenon.spark.scalar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.expr.FunctionDefinition;
import dev.tenon.expr.Functions;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import dev.tenon.run.PipelineBuilder;
import dev.tenon.run.Rows;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users' expressions give the same on both engines. Many share a run, as Spark's are slow. */
class ExpressionsTest {
  private static final Path CASES = Path.of("../tenon-core/src/test/expressions");
  private static final RunSettings CLUSTER =
      RunSettings.defaults().withCluster(System.getenv("TENON_ENGINE"), null);

  @TempDir Path folder;

  @Test
  void everyFunctionsExample() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "row,x\n1,10\n2,\n3,2.50\n4,10\n5,4\n");
    for (boolean aggregates : List.of(false, true)) {
      List<FunctionDefinition> functions =
          Functions.all().stream()
              .filter(each -> (each.topic() == FunctionDefinition.Topic.AGGREGATES) == aggregates)
              .toList();
      List<String> examples = functions.stream().map(FunctionDefinition::example).toList();
      Pipeline pipeline = aggregates ? aggregate(examples, null) : convert(examples);
      assertThat(rows(pipeline.with(CLUSTER)).get(0))
          .isEqualTo(functions.stream().map(FunctionDefinition::result).toList());
    }
  }

  @Test
  void everyCaseWithAResult() throws IOException {
    agree(cases("->"), this::convert);
  }

  @Test
  void everyCaseThatStopsInARow() throws IOException {
    int stops = 0;
    for (String expression : cases("!!")) {
      Pipeline pipeline = convert(List.of(expression));
      if (catchThrowableOfType(TenonException.class, () -> pipeline.sql("out")) == null) {
        stops++;
        assertThat(catchThrowableOfType(TenonException.class, () -> rows(pipeline.with(CLUSTER))))
            .as(expression)
            .hasMessage(
                catchThrowableOfType(TenonException.class, () -> rows(pipeline)).getMessage());
      }
    }
    assertThat(stops).isPositive();
  }

  @Test
  void randomExpressions() throws IOException {
    RandomExpressions random = new RandomExpressions(new Random(Long.getLong("seed", 1)));
    Files.writeString(folder.resolve("in.csv"), random.table(60));
    agree(Stream.generate(() -> random.any(3)).limit(150).toList(), this::convert);
  }

  @Test
  void aggregatesOfGroupsAndOfWindows() throws IOException {
    RandomExpressions random = new RandomExpressions(new Random(Long.getLong("seed", 1)));
    Files.writeString(folder.resolve("in.csv"), random.table(80));
    List<String> aggregates = new ArrayList<>(List.of("count()"));
    for (String number : List.of("whole", "wide", "price / 7", "toNumber(toText(wide))")) {
      Stream.of("sum", "avg", "min", "max")
          .forEach(name -> aggregates.add(name + "(" + number + ")"));
    }
    for (String name :
        List.of(
            "first", "last", "countDistinct", "min", "max", "list", "mostFrequent", "longest")) {
      Stream.of("word", "at").forEach(column -> aggregates.add(name + "(" + column + ")"));
    }
    agree(aggregates, each -> aggregate(each, "small"));
    agree(aggregates, this::lookup);
  }

  private void agree(List<String> expressions, Function<List<String>, Pipeline> making) {
    Pipeline pipeline = making.apply(expressions);
    List<List<String>> expected = rows(pipeline);
    List<List<String>> actual = rows(pipeline.with(CLUSTER));
    assertThat(actual).hasSameSizeAs(expected).isNotEmpty();
    for (int row = 0; row < expected.size(); row++) {
      int others = expected.get(row).size() - expressions.size();
      for (int at = 0; at < expressions.size(); at++) {
        assertThat(actual.get(row).get(others + at))
            .as("%s in row %s", expressions.get(at), row + 1)
            .isEqualTo(expected.get(row).get(others + at));
      }
    }
  }

  private List<String> cases(String mark) throws IOException {
    Files.copy(CASES.resolve("row.csv"), folder.resolve("in.csv"));
    List<String> expressions = new ArrayList<>();
    try (Stream<Path> files = Files.list(CASES)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".txt")).sorted().toList()) {
        for (String line : Files.readAllLines(file)) {
          int end = Math.max(line.lastIndexOf(" ->"), line.lastIndexOf(" !!"));
          if (!line.startsWith("#") && line.startsWith(" " + mark, end)) {
            expressions.add(line.substring(0, end));
          }
        }
      }
    }
    return expressions;
  }

  private Pipeline convert(List<String> expressions) {
    Map<String, String> set = named(expressions);
    return input()
        .step("out", "convert", Map.of("set", set, "keep", List.copyOf(set.keySet())))
        .build(folder);
  }

  private Pipeline aggregate(List<String> expressions, String key) {
    PipelineBuilder builder = input().step("out", "aggregate", named(expressions));
    return (key == null ? builder : builder.option("by", key).option("match", "loose"))
        .build(folder);
  }

  private Pipeline lookup(List<String> expressions) {
    return input()
        .step("history", "read", "in.csv")
        .step("out", "lookup", "in")
        .option("from", "history")
        .option("on", "small")
        .option("match", "loose")
        .option("time", "day")
        .option("window", "200d")
        .option("columns", named(expressions))
        .build(folder);
  }

  private static PipelineBuilder input() {
    return Pipeline.builder().step("in", "read", "in.csv");
  }

  private static Map<String, String> named(List<String> expressions) {
    Map<String, String> named = new LinkedHashMap<>();
    expressions.forEach(expression -> named.put("result" + named.size(), expression));
    return named;
  }

  private static List<List<String>> rows(Pipeline pipeline) {
    try (Rows rows = pipeline.show("out")) {
      return rows.head(1000);
    }
  }
}
