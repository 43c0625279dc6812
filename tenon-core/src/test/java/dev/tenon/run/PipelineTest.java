package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API, as a program that embeds Tenon uses it. */
class PipelineTest {
  @TempDir Path folder;

  @BeforeEach
  void writeTables() throws IOException {
    Files.writeString(folder.resolve("orders.csv"), "order,customer\n1,c2\n2,c9\n3,\n");
    Files.writeString(folder.resolve("customers.csv"), "id,name\nc1,Ann\nC2,Bob\n");
  }

  private PipelineBuilder joining() {
    return Pipeline.builder()
        .step("orders", "read", Path.of("orders.csv"))
        .step("customers", "read", "customers.csv")
        .step("joined", "join", List.of("orders", "customers"))
        .option("on", Map.of("customer", "id"));
  }

  @Test
  void runsWhatWasBuiltAndAccountsForIt() {
    Ledger ledger =
        joining().option("how", "inner").step("out", "write", "out.csv").build(folder).run();

    assertThat(folder.resolve("out.csv")).hasContent("order,customer,name\n1,c2,Bob");
    assertThat(ledger.steps())
        .extracting(StepAccount::name)
        .containsExactly("orders", "customers", "joined", "out");
    assertThat(ledger.step("joined").input("orders"))
        .extracting("rows", "matched", "unmatched", "blankKey", "loose", "dropped")
        .containsExactly(3L, 1L, 1L, 1L, 1L, 2L);
  }

  @Test
  void showsTheFirstRowsAndCountsThemAll() {
    try (Rows rows = joining().build(folder).show("joined.unmatched.orders", 1L)) {
      assertThat(rows.head(10)).containsExactly(List.of("2", "c9"));
      assertThat(rows.total()).isEqualTo(2);
    }
  }

  @Test
  void validateGivesTheProblemsThatRunThrows() {
    Pipeline pipeline = joining().step("sorted", "sort", "nme").build(folder);

    List<Problem> problems = pipeline.validate();

    assertThat(problems).extracting(Problem::hint).containsExactly("did you mean name?");
    assertThat(catchThrowableOfType(TenonException.class, pipeline::run).problems())
        .isEqualTo(problems);
  }

  @Test
  void aParameterMakesAnotherPipeline() {
    Pipeline plain = joining().step("some", "filter", "name = ${who}").build(folder);
    Pipeline bob = plain.withParameter("who", "Bob");
    Pipeline ann = bob.withParameter("who", "Ann");

    assertThat(bob.run().step("some").rows()).isEqualTo(1);
    assertThat(ann.run().step("some").rows()).isZero();
    assertThat(plain.validate()).hasSize(1);
  }

  @Test
  void readsItsInputsAfreshEachTime() throws IOException {
    Pipeline pipeline = joining().build(folder);
    assertThat(pipeline.run().step("joined").rows()).isEqualTo(3);

    Files.writeString(folder.resolve("orders.csv"), "customer\nc1\n");

    assertThat(pipeline.run().step("joined").rows()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: b", "a #b", "- a", "[a]", "a, b", "'a'", "\"", "\\", "*a", "${a}", "a\nb", "😀", "null"
      })
  void theBuilderKeepsAnyNameAsItIs(String name) {
    Map<String, Object> renaming = Map.of("rename", Map.of("name", PipelineBuilder.verbatim(name)));

    try (Rows rows = joining().step("renamed", "convert", renaming).build(folder).show("renamed")) {
      assertThat(rows.columns().get(2).name()).isEqualTo(name);
    }
  }

  @Test
  void aCancelledRunChangesNothing() throws IOException {
    Files.writeString(folder.resolve("old.csv"), "kept\n");
    Pipeline pipeline =
        joining().step("old", "write", "old.csv").step("new", "write", "out/new.csv").build(folder);
    int allowed = 0;

    // Cancels at each moment that the run asks, until it is left to finish.
    while (!finishes(pipeline, allowed++)) {
      assertThat(folder.toFile().list()).containsOnly("orders.csv", "customers.csv", "old.csv");
      assertThat(folder.resolve("old.csv")).hasContent("kept");
    }

    assertThat(allowed).isGreaterThan(1);
    assertThat(folder.resolve("old.csv")).hasSameTextualContentAs(folder.resolve("out/new.csv"));
  }

  private static boolean finishes(Pipeline pipeline, int questions) {
    AtomicInteger left = new AtomicInteger(questions);
    try {
      pipeline
          .with(RunSettings.defaults().withCancellation(() -> left.getAndDecrement() <= 0))
          .run();
      return true;
    } catch (CancellationException e) {
      return false;
    }
  }
}
