package dev.tenon.watch;

import dev.tenon.compile.PipelineFile;
import dev.tenon.connector.WatchResources;
import dev.tenon.connector.file.FileSources;
import dev.tenon.connector.file.NaturalOrder;
import dev.tenon.execute.Session;
import dev.tenon.format.address.Address;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.run.Pipeline;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.store.DatasetName;
import dev.tenon.yaml.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of several pipelines, as its file now is: what it reads and writes, or why that is not known.
 */
public final class WatchedPipeline {
  private final Path file;
  private final List<Problem> problems = new ArrayList<>();
  private final List<WatchedPipeline> suppliers = new ArrayList<>();
  private @Nullable Pipeline pipeline;
  private @Nullable PipelineFile parsed;
  private @Nullable FileSources files;

  private WatchedPipeline(Path file, UnaryOperator<Pipeline> configure) {
    this.file = file;
    try {
      pipeline = configure.apply(Pipeline.load(file));
      try (Session session = pipeline.open(null)) {
        parsed = session.file();
        files = session.files();
      }
    } catch (TenonException e) {
      problems.addAll(e.problems());
    }
  }

  /** Each after those whose outputs it reads; otherwise by stage, and then as they are given. */
  public static List<WatchedPipeline> inOrder(List<Path> files, UnaryOperator<Pipeline> configure) {
    List<WatchedPipeline> waiting =
        new ArrayList<>(files.stream().map(file -> new WatchedPipeline(file, configure)).toList());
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
        && parsed.all(Read.class).values().stream()
            .anyMatch(
                read ->
                    Objects.requireNonNull(other.parsed).all(Write.class).values().stream()
                        .anyMatch(
                            write ->
                                new Problems()
                                    .attempt(() -> takes(read, write.write().value()))
                                    .orElse(false)));
  }

  private boolean takes(Read read, String output) {
    String location = read.read().value();
    if (DatasetName.isIn(location)) {
      return location.replaceFirst("@\\d+$", "").equals(output);
    } else if (Address.isUri(location)) {
      return Objects.requireNonNull(files).wouldRead(location, output);
    } else if (location.matches("(?s)[a-z]{2,}:.*")) {
      // A query may read any table of its connection that it names.
      String table = output.substring(output.indexOf('/') + 1);
      return location.equals(output)
          || (read.query() != null
              && output.startsWith(location + "/")
              && Pattern.compile("(?i)\\b" + Pattern.quote(table) + "\\b")
                  .matcher(read.query().text().value())
                  .find());
    }
    return !output.matches("(?s)[a-z]{2,}:.*")
        && Objects.requireNonNull(files).wouldRead(location, output);
  }

  public Path file() {
    return file;
  }

  public List<Path> suppliers() {
    return suppliers.stream().map(WatchedPipeline::file).toList();
  }

  /** Throws its problems, if it cannot be run. */
  public Session open() {
    return sound().open(null);
  }

  Session openInWatch(WatchResources standby) {
    return sound().openInWatch(standby);
  }

  private Pipeline sound() {
    if (pipeline == null || !problems.isEmpty()) {
      throw new TenonException(problems);
    }
    return pipeline;
  }
}
