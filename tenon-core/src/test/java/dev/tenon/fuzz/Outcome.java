package dev.tenon.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What any text must give: a result, or problems that a person can act on. */
final class Outcome {
  /** The engine's own words mean that a check is missing, except in a query that the user wrote. */
  private static final Pattern ENGINE_ERROR =
      Pattern.compile("(Binder|Parser|Catalog|Conversion|Range|Input|INTERNAL) Error");

  private Outcome() {}

  static void isResultOrProblem(Pipeline pipeline) {
    List<Problem> problems;
    try {
      problems = pipeline.validate();
      if (problems.isEmpty()) {
        pipeline.run();
      }
    } catch (TenonException stop) {
      problems = stop.problems();
      assertThat(problems).as("%s", pipeline.yaml()).isNotEmpty();
    } catch (RuntimeException | StackOverflowError defect) {
      throw new AssertionError(defect + " from\n" + pipeline.yaml(), defect);
    }
    for (Problem problem : problems) {
      assertThat(problem.toString()).as("%s", pipeline.yaml()).doesNotContain("java.", "\n  null");
      if (!pipeline.yaml().contains("sql:")) {
        assertThat(problem.message()).as("%s", pipeline.yaml()).doesNotContainPattern(ENGINE_ERROR);
      }
    }
  }

  /** Makes the trials of a search, which {@code -Dseeds=N} makes longer. */
  static Stream<DynamicTest> trials(int seeds, Function<Random, Pipeline> pipeline) {
    return LongStream.range(0, Integer.getInteger("seeds", seeds))
        .mapToObj(
            seed ->
                dynamicTest(
                    "seed " + seed,
                    () ->
                        isResultOrProblem(pipeline.apply(new Random(seed * 0x9E3779B97F4A7C15L)))));
  }
}
