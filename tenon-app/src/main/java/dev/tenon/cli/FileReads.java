package dev.tenon.cli;

import dev.tenon.problem.Fix;
import dev.tenon.run.PipelineBuilder;
import dev.tenon.value.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The read steps of a command's files. A file that is given twice with like options is one step.
 */
final class FileReads {
  private record FileRead(String file, Map<String, Object> options) {}

  private final Map<FileRead, String> steps = new LinkedHashMap<>();
  private final List<String> inputs = new ArrayList<>();

  /** Adds the next file, whose step gets the name unless that is taken. */
  FileReads add(String file, Map<String, Object> options, String name) {
    FileRead read = new FileRead(file, options);
    steps.putIfAbsent(read, unused(name));
    inputs.add(steps.get(read));
    return this;
  }

  /** Each file's step, in the order given. */
  List<String> inputs() {
    return inputs;
  }

  /** A name for a step that no read has. */
  String unused(String name) {
    return Names.unused(name, steps::containsValue);
  }

  /**
   * Writes the steps.
   *
   * @param path respells a path for the pipeline's folder
   */
  PipelineBuilder writeTo(PipelineBuilder pipeline, UnaryOperator<String> path) {
    steps.forEach(
        (read, step) -> {
          pipeline.step(step, "read", PipelineBuilder.verbatim(path.apply(read.file())));
          read.options()
              .forEach(
                  (key, value) ->
                      pipeline.option(
                          key, key.equals("archive") ? path.apply(value.toString()) : value));
        });
    return pipeline;
  }

  /** The flag that applies a fix, or null if the fix is for another step than these. */
  @Nullable String flagFor(Fix fix) {
    if (!inputs.contains(fix.step())) {
      return null;
    } else if (inputs.size() != 2 || steps.size() == 1) {
      return "--read";
    }
    return inputs.get(0).equals(fix.step()) ? "--left" : "--right";
  }
}
