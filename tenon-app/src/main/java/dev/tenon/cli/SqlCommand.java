package dev.tenon.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print a pipeline as a script for DuckDB, one view a step.")
final class SqlCommand extends PipelineCommand {

  @Parameters(index = "0", paramLabel = "PIPELINE", description = "A YAML file.")
  private Path pipeline = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STEP",
      description = "Only this step and those that it reads.")
  private @Nullable String step;

  @Override
  public void run() {
    console().print(load(pipeline).sql(step));
  }
}
