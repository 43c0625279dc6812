package dev.tenon.cli;

import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Check a pipeline's names, types and options against its real inputs. Writes nothing.")
final class ValidateCommand extends PipelineCommand {

  @Parameters(paramLabel = "PIPELINE", description = "A YAML file.")
  private Path pipeline = Path.of("");

  @Override
  public void run() {
    List<String> cautions = new ArrayList<>();
    List<Problem> problems = load(pipeline).validate(cautions::add);
    if (!problems.isEmpty()) {
      throw new TenonException(problems);
    }
    if (!quiet) {
      console().say(pipeline + " is valid");
      cautions.forEach(caution -> console().say("  " + caution));
    }
  }
}
