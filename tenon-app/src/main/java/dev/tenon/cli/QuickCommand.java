package dev.tenon.cli;

import dev.tenon.problem.Problem;
import dev.tenon.run.Pipeline;
import dev.tenon.run.PipelineBuilder;
import dev.tenon.value.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that builds a small pipeline from its arguments, and runs it. */
abstract class QuickCommand extends TenonCommand {

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      order = 50,
      description = "Write the result here, not to standard output.")
  private @Nullable String output;

  @Option(
      names = "--save",
      paramLabel = "PIPELINE",
      order = 51,
      description = "Also save the steps as a YAML file, to edit and run again.")
  private @Nullable Path save;

  /** The files to read. */
  abstract List<String> files();

  /** What each file's step is called, unless that is taken. */
  abstract String stepFor(String file);

  /** Adds the command's own step, over the steps of the files. */
  abstract void addStep(PipelineBuilder pipeline, List<String> inputs, String name);

  abstract String stepName();

  void addReadOptions(PipelineBuilder pipeline, String file) {}

  @Override
  public void run() {
    if (save != null && !isPipelineName(save.toString())) {
      throw wrong("--save takes a name that ends in .yaml");
    }
    Pipeline pipeline = configured(pipeline(UnaryOperator.identity()));
    // Saved first, where that loses nothing, so that a run that stops can be fixed in the file.
    if (save != null && !Files.exists(console().resolve(save))) {
      save(console().resolve(save));
    }
    withoutPipelinePlaces(
        () ->
            summarise(
                output == null
                    ? TablePrinter.print(pipeline, null, null, console())
                    : pipeline.run()),
        "options go in a pipeline, which --save FILE.yaml writes for you to edit and run");
    if (save != null) {
      save(console().resolve(save));
    }
  }

  final Pipeline pipeline(UnaryOperator<String> path) {
    Map<String, String> steps = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    PipelineBuilder builder = Pipeline.builder();
    for (String file : files()) {
      if (!steps.containsKey(file)) {
        steps.put(file, Names.unused(stepFor(file), name -> !taken.add(name)));
        addReadOptions(
            builder.step(steps.get(file), "read", PipelineBuilder.verbatim(path.apply(file))),
            file);
      }
    }
    List<String> inputs = files().stream().map(steps::get).map(PipelineBuilder::verbatim).toList();
    addStep(builder, inputs, Names.unused(stepName(), name -> !taken.add(name)));
    if (output != null) {
      builder.step(
          Names.unused("result", taken::contains),
          "write",
          PipelineBuilder.verbatim(path.apply(output)));
    }
    return builder.build(console().resolve(Path.of("")));
  }

  private void save(Path file) {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    try {
      Files.createDirectories(folder);
      Path real = folder.toRealPath();
      Path here = console().resolve(Path.of("")).toRealPath();
      String back = real.relativize(here).toString().replace('\\', '/');
      Files.writeString(
          file,
          pipeline(path -> back.isEmpty() || new File(path).isAbsolute() ? path : back + "/" + path)
              .yaml());
    } catch (IOException e) {
      throw Problem.of("cannot save " + file + ": " + e.getMessage()).exception();
    }
  }

  static boolean isPipelineName(String name) {
    return name.matches("(?is).*\\.ya?ml");
  }

  static String fileName(String path) {
    return path.substring(
        Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
  }
}
