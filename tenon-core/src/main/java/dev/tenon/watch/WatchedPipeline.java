package dev.tenon.watch;

import dev.tenon.compile.PipelineFile;
import dev.tenon.connector.file.NaturalOrder;
import dev.tenon.connector.registry.Locations;
import dev.tenon.execute.PipelineSession;
import dev.tenon.execute.PipelineSource;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Secrets;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.io.Read;
import dev.tenon.yaml.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of several pipelines, as its file now is: what it reads and writes, or why that is not known.
 */
final class WatchedPipeline {
  private final Path file;
  private final List<Problem> problems = new ArrayList<>();
  private final List<WatchedPipeline> suppliers = new ArrayList<>();
  private @Nullable PipelineSource source;
  private @Nullable PipelineFile parsed;

  private WatchedPipeline(Path file, Function<Path, PipelineSource> load) {
    this.file = file;
    try {
      source = load.apply(file);
      try (PipelineSession session = source.open()) {
        parsed = session.file();
      }
    } catch (TenonException e) {
      problems.addAll(e.problems());
    }
  }

  /** Each after those whose outputs it reads; otherwise by stage, and then as they are given. */
  static List<WatchedPipeline> inOrder(List<Path> files, Function<Path, PipelineSource> load) {
    List<WatchedPipeline> waiting =
        new ArrayList<>(files.stream().map(file -> new WatchedPipeline(file, load)).toList());
    waiting.sort(
        Comparator.comparing(WatchedPipeline::stage, Comparator.nullsLast(new NaturalOrder())));
    for (WatchedPipeline member : waiting) {
      waiting.stream()
          .filter(other -> other != member && member.readsFrom(other))
          .forEach(member.suppliers::add);
    }
    List<WatchedPipeline> ordered = new ArrayList<>();
    while (!waiting.isEmpty()) {
      WatchedPipeline next =
          waiting.stream()
              .filter(member -> ordered.containsAll(member.suppliers))
              .findFirst()
              .orElseGet(() -> breakCycle(waiting));
      waiting.remove(next);
      ordered.add(next);
    }
    return ordered;
  }

  /** One of a cycle fails, which blocks the others. */
  private static WatchedPipeline breakCycle(List<WatchedPipeline> waiting) {
    List<WatchedPipeline> path = new ArrayList<>();
    WatchedPipeline member = waiting.get(0);
    while (!path.contains(member)) {
      path.add(member);
      member = member.suppliers.stream().filter(waiting::contains).findFirst().orElseThrow();
    }
    List<String> names =
        path.subList(path.indexOf(member), path.size()).stream()
            .map(each -> String.valueOf(each.file.getFileName()))
            .toList();
    member.problems.add(
        Problem.of("these pipelines read each other's outputs in a cycle: " + Wording.list(names))
            .withHint("run them one by one, or let one of them write elsewhere"));
    member.suppliers.clear();
    return member;
  }

  private @Nullable String stage() {
    return parsed == null ? null : Text.valueOf(parsed.header().stage());
  }

  private boolean readsFrom(WatchedPipeline other) {
    return parsed != null
        && other.parsed != null
        && parsed.reads().values().stream()
            .anyMatch(
                read ->
                    Objects.requireNonNull(other.parsed).writes().values().stream()
                        .anyMatch(
                            write ->
                                new Problems()
                                    .attempt(() -> takes(read, write.write().value()))
                                    .orElse(false)));
  }

  private boolean takes(Read read, String output) {
    return Locations.wouldRead(PipelineSource.folderOf(file), read.options(), output);
  }

  Path file() {
    return file;
  }

  Secrets secrets() {
    return source == null ? Secrets.NONE : source.secrets();
  }

  List<Path> suppliers() {
    return suppliers.stream().map(WatchedPipeline::file).toList();
  }

  /** Throws its problems, if it cannot be run. */
  PipelineSource source() {
    if (source == null || !problems.isEmpty()) {
      throw new TenonException(problems);
    }
    return source;
  }
}
