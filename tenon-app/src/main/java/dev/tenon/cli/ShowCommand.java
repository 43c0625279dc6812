package dev.tenon.cli;

import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.problem.Wording;
import dev.tenon.run.Pipeline;
import dev.tenon.run.PipelineBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Print a step's rows or a file's: aligned on a terminal, else as CSV. Writes nothing.")
final class ShowCommand extends PipelineCommand {

  @Parameters(
      index = "0",
      paramLabel = "PIPELINE|FILE",
      description = "A YAML file, or a table's file or pattern.")
  private String subject = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STEP",
      description = "A step or side table; by default the last step.")
  private @Nullable String step;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most so many rows. On a terminal, 40 unless given.")
  private @Nullable Long limit;

  @Override
  public void run() {
    if (limit != null && limit < 0) {
      throw wrong("--limit cannot be negative");
    }
    if (step != null || QuickCommand.isPipelineName(subject)) {
      if (!QuickCommand.isPipelineName(subject)
          && Files.isRegularFile(console().resolve(Path.of(String.valueOf(step))))) {
        throw wrong("show takes one file; put a pattern in quotes, as in 'months/*.csv'");
      }
      if (subject.matches("(?is).*\\.(csv|tsv|txt|gz|xls[xm]?|jsonl?|parquet)")) {
        throw wrong("only a pipeline has steps; to choose a sheet, give sheet: on a read step");
      }
      show(load(Path.of(subject)));
      return;
    }
    if (hasParameters()) {
      throw wrong("--param needs a pipeline, and " + Wording.printable(subject) + " is not one");
    }
    Pipeline reading =
        Pipeline.builder()
            .step("file", "read", PipelineBuilder.verbatim(subject))
            .build(console().resolve(Path.of("")));
    withoutPipelinePlaces(
        () -> show(configured(reading)), "options go on a read step of a pipeline");
  }

  private void show(Pipeline pipeline) {
    Ledger ledger = TablePrinter.print(pipeline, step, limit, console());
    if (!quiet) {
      for (StepAccount account : ledger.steps()) {
        String source = Objects.requireNonNullElse(account.location(), account.name());
        account.notes().forEach(note -> console().say(Wording.printable(source + ": " + note)));
      }
    }
  }

  @Override
  boolean printsSummary() {
    return false;
  }
}
