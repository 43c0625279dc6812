package dev.tenon.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run a pipeline, and print what became of every row.")
final class RunCommand extends PipelineCommand {

  @Parameters(paramLabel = "PIPELINE", description = "A YAML file.")
  private Path pipeline = Path.of("");

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write a report: FILE.json for programs, FILE.html for people.")
  private List<Path> reports = new ArrayList<>();

  @Option(
      names = "--engine",
      paramLabel = "duckdb",
      description = "What runs the plan: the embedded DuckDB.")
  private String engine = "duckdb";

  @Override
  public void run() {
    oneOf("--engine", engine, "duckdb");
    summarise(load(pipeline).run(reports.stream().map(console()::resolve).toArray(Path[]::new)));
  }
}
