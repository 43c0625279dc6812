package dev.tenon.fuzz;

import dev.tenon.expr.FunctionDefinition;
import dev.tenon.expr.Functions;
import dev.tenon.run.Pipeline;
import dev.tenon.run.PipelineBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** No expression gives a stack trace or an engine's error, in any step that takes one. */
@Execution(ExecutionMode.CONCURRENT)
class AnyExpressionTest {
  private static final String TABLE =
      """
      id,n,big,code,word,day,at,instant,yes,gap
      1,2.50,99999999999999999999999999999999999999,007,Öl,2024-02-29,2024-01-31 09:05:00.123456789,2024-01-31T23:00-02:00,true,
      1,-3,1e-30,0,12,9999-12-31,1000-01-01 00:00:00,9999-12-31T23:59:59Z,false,
      2,0,,,,,,,,
      """;
  private static final List<String> NUMBERS =
      List.of("id", "n", "big", "gap", "2", "0", "-1", "0.5");
  private static final List<String> DATES = List.of("day", "at", "instant", "gap", "'2024-01-01'");
  private static final List<String> TEXTS =
      List.of("word", "code", "gap", "''", "'a'", "'(.)'", "'month'", "'yyyy-MM'", "'%\\'");
  private static final List<String> ANYTHING =
      Stream.of(NUMBERS, DATES, TEXTS, List.of("yes", "true", "null"))
          .flatMap(List::stream)
          .toList();
  private static final List<String> OPERATORS =
      List.of("+", "-", "*", "/", "%", "=", "!=", "<", ">=", "and", "or", "in");

  @TempDir Path folder;

  @BeforeEach
  void writeTable() throws IOException {
    Files.writeString(folder.resolve("a.csv"), TABLE);
  }

  @TestFactory
  Stream<DynamicTest> overRows() {
    return Outcome.trials(250, random -> converting(call(random, 2, false), random));
  }

  @TestFactory
  Stream<DynamicTest> damaged() {
    return Outcome.trials(
        150, random -> converting(Mutations.of(call(random, 2, false), random), random));
  }

  @TestFactory
  Stream<DynamicTest> overGroups() {
    return Outcome.trials(
        80,
        random -> {
          Map<String, String> columns = Map.of("x", call(random, 1, true));
          PipelineBuilder steps = Pipeline.builder().step("a", "read", "a.csv");
          switch (random.nextInt(3)) {
            case 0 -> steps.step("s", "aggregate", columns).option("by", "id");
            case 1 ->
                steps
                    .step("s", "merge", Map.of("a", Map.of("key", "id")))
                    .option("columns", columns);
            default ->
                steps
                    .step("s", "lookup", "a")
                    .option("time", Mutations.pick(List.of("day", "at", "instant"), random))
                    .option("window", random.nextBoolean() ? "7d" : null)
                    .option("columns", columns);
          }
          return written(steps, random);
        });
  }

  private Pipeline converting(String expression, Random random) {
    return written(
        Pipeline.builder()
            .step("a", "read", "a.csv")
            .step("s", "convert", Map.of("set", Map.of("x", expression))),
        random);
  }

  /** The sort makes a later step use the result by its type. */
  private Pipeline written(PipelineBuilder steps, Random random) {
    return steps
        .step("sorted", "sort", "x")
        .step("out", "write", "out" + random.nextInt(1 << 30) + ".csv")
        .build(folder);
  }

  private static String call(Random random, int depth, boolean aggregate) {
    if (!aggregate && random.nextInt(4) == 0) {
      List<String> kind = Mutations.pick(List.of(NUMBERS, NUMBERS, DATES, ANYTHING), random);
      return "(%s %s (%s))"
          .formatted(
              argument(kind, random, depth),
              Mutations.pick(OPERATORS, random),
              argument(kind, random, depth));
    }
    FunctionDefinition function =
        Mutations.pick(
            Functions.all().stream()
                .filter(each -> (each.topic() == FunctionDefinition.Topic.AGGREGATES) == aggregate)
                .toList(),
            random);
    return Stream.of(function.signature().replaceAll(".*\\(|\\)", "").split(", "))
        .filter(parameter -> !parameter.isEmpty())
        .filter(parameter -> !parameter.endsWith("?") || random.nextBoolean())
        .map(parameter -> argument(fitting(parameter.replace("?", "")), random, depth))
        .collect(Collectors.joining(", ", function.name() + "(", ")"));
  }

  private static List<String> fitting(String parameter) {
    return switch (parameter) {
      case "number", "n", "places", "start", "width", "group", "year", "month", "day" -> NUMBERS;
      case "date", "from", "to" -> DATES;
      case "period" -> List.of("'week'", "'year'");
      case "test" -> List.of("yes", "n > 0");
      case "pattern", "format", "separator" -> TEXTS;
      default -> ANYTHING;
    };
  }

  /** Mostly of a type that fits, so that many expressions reach the engine. */
  private static String argument(List<String> fitting, Random random, int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      return call(random, depth - 1, false);
    }
    return Mutations.pick(random.nextInt(10) == 0 ? ANYTHING : fitting, random);
  }
}
