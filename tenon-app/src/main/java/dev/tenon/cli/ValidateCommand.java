package dev.tenon.cli;

import dev.tenon.ledger.RecordJson;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Check a pipeline's names, types and options against its real inputs. Writes nothing.")
final class ValidateCommand extends PipelineCommand {

  @Parameters(paramLabel = "PIPELINE", description = "A YAML file.")
  private Path pipeline = Path.of("");

  @Option(names = "--json", description = "Print the problems, and the fixes for each, as JSON.")
  private boolean json;

  /** A problem as {@code --json} prints it. */
  record ProblemJson(
      @Nullable String step,
      String message,
      @Nullable String hint,
      @Nullable String place,
      List<Fix> fixes) {
    static ProblemJson of(Problem problem) {
      return new ProblemJson(
          problem.step(),
          problem.message(),
          problem.hint(),
          Objects.toString(problem.place(), null),
          problem.fixes());
    }
  }

  @Override
  public void run() {
    List<String> cautions = new ArrayList<>();
    Problems found = new Problems();
    found
        .attempt(() -> load(pipeline).validate(cautions::add))
        .ifPresent(all -> all.forEach(found::add));
    List<Problem> problems = found.all();
    if (json) {
      console()
          .print(
              RecordJson.of(Map.of("problems", problems.stream().map(ProblemJson::of).toList())));
    }
    if (!problems.isEmpty()) {
      throw new TenonException(problems);
    }
    if (!quiet) {
      console().say(pipeline + " is valid");
      cautions.forEach(caution -> console().say("  " + caution));
    }
  }
}
