package dev.tenon.cli;

import dev.tenon.run.PipelineBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Append files to each other, lining their columns up by name, with no pipeline.")
final class UnionCommand extends QuickCommand {

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "The files, in order. A pattern in quotes takes its files in natural order.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--missing",
      paramLabel = "blank",
      order = 1,
      description = "Leave a column blank where a file lacks it.")
  private @Nullable String missing;

  @Option(
      names = "--source-column",
      paramLabel = "NAME",
      order = 2,
      description = "The column for each row's file, or none. DATA_SOURCE by default.")
  private @Nullable String sourceColumn;

  @Override
  public void run() {
    oneOf("--missing", missing, "blank", "error");
    super.run();
  }

  @Override
  List<String> files() {
    return files;
  }

  @Override
  String stepFor(String file) {
    boolean shared =
        files.stream()
            .anyMatch(other -> !other.equals(file) && fileName(other).equals(fileName(file)));
    return shared || fileName(file).isBlank() ? file : fileName(file);
  }

  @Override
  String stepName() {
    return "stacked";
  }

  @Override
  void addReadOptions(PipelineBuilder pipeline, String file) {
    if (file.contains("*") || file.contains("?")) {
      addOptions(pipeline);
    }
  }

  @Override
  void addStep(PipelineBuilder pipeline, List<String> inputs, String name) {
    addOptions(pipeline.step(name, "union", inputs));
  }

  private void addOptions(PipelineBuilder pipeline) {
    pipeline
        .option("missing", missing)
        .option(
            "source_column", sourceColumn == null ? null : PipelineBuilder.verbatim(sourceColumn));
  }
}
