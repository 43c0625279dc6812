package dev.tenon.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.problem.Problem;
import dev.tenon.run.Pipeline;
import dev.tenon.run.PipelineBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Huge and deep pipelines either run or are refused in plain words. */
@Execution(ExecutionMode.CONCURRENT)
class LimitsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeTable() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n,day\n1,2024-01-31\n");
  }

  @Test
  void refusesALongFile() {
    assertRefused(Pipeline.of("# " + "x".repeat(1_000_000), folder), "at most");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "{a: ", "- ", "? "})
  void refusesDeepYaml(String opening) {
    assertRefused(Pipeline.of("steps:\n  " + opening.repeat(100_000), folder), "deep");
  }

  @Test
  void refusesAliasesOfAliases() {
    StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      yaml.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
    }
    assertRefused(Pipeline.of(yaml.toString(), folder), "aliases");
  }

  @Test
  void refusesAnAliasInsideItself() {
    assertRefused(Pipeline.of("steps: &all {a: *all}", folder), "anchor");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(%s)", "-%s", "not %s", "abs(%s)", "%s * n", "n in (%s)"})
  void refusesADeepExpression(String form) {
    assertRefused(setting(nested(form, 10_000)), "deep");
  }

  @Test
  void refusesAnEndlessSum() {
    assertRefused(setting(nested("%s + n", 10_000)), "terms");
  }

  /** Each of these names its argument more than once on the way to the engine. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "nullIf(%s, 2)",
        "round(%s / 3, n)",
        "if(n in (%s, null), 1, 2)",
        "ceil(%s) %% 7",
        "toNumber(padLeft(%s, 3))",
        "least(%s / 7, 2)",
        "day(addDays(day, %s))"
      })
  void nestingDoesNotExplode(String form) {
    Outcome.isResultOrProblem(setting(nested(form, 20)));
  }

  @Test
  void worksOutLongListsAndChains() {
    assertGives(setting("n in (" + "2, ".repeat(5000) + "1)"), "true");
    assertGives(setting(nested("%s + n", 250)), "251");
    assertGives(setting(nested("if(n = 2, 0, %s)", 40)), "1");
  }

  @Test
  void runsALongChainOfSteps() {
    PipelineBuilder steps = Pipeline.builder().step("a", "read", "a.csv");
    steps.step("start", "convert", Map.of("set", Map.of("x", "0"), "keep", "x"));
    for (int i = 0; i < 100; i++) {
      steps.step("s" + i, "convert", Map.of("set", Map.of("x", "x + 1")));
    }
    assertGives(steps.step("out", "write", "out.csv").build(folder), "100");
  }

  @Test
  void survivesAnEndlessChainOfSteps() {
    PipelineBuilder steps = Pipeline.builder().step("a", "read", "a.csv");
    for (int i = 0; i < 5000; i++) {
      steps.step("s" + i, "filter", "n > 0");
    }
    Outcome.isResultOrProblem(steps.step("out", "write", "out.csv").build(folder));
  }

  private static String nested(String form, int times) {
    String[] ends = form.replace("%%", "%").split("%s", -1);
    return ends[0].repeat(times) + "n" + ends[1].repeat(times);
  }

  private Pipeline setting(String expression) {
    return Pipeline.builder()
        .step("a", "read", "a.csv")
        .step("s", "convert", Map.of("set", Map.of("x", expression), "keep", "x"))
        .step("out", "write", "out.csv")
        .build(folder);
  }

  private void assertGives(Pipeline pipeline, String value) {
    pipeline.run();
    assertThat(folder.resolve("out.csv")).hasContent("x\n" + value);
  }

  private static void assertRefused(Pipeline pipeline, String words) {
    List<Problem> problems = pipeline.validate();
    assertThat(problems).hasSize(1);
    assertThat(problems.get(0).message()).contains(words);
    assertThat(problems.get(0).toString()).hasSizeLessThan(1000);
  }
}
