package dev.tenon.step;

import dev.tenon.plan.Guard;
import dev.tenon.plan.Queries;
import dev.tenon.plan.Source;
import dev.tenon.plan.Sources;
import dev.tenon.plan.Table;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lowers steps on demand, each after its inputs. */
public final class Lowering {
  private final PipelineFile file;
  private final Sources sources;
  private final Queries queries;
  private final Problems problems;
  private final Map<String, Planned> planned = new LinkedHashMap<>();
  private final Set<String> failed = new HashSet<>();
  private final List<String> path = new ArrayList<>();

  /** A step that is ready to run, once its guards have found nothing. */
  public record Planned(
      Text name, Step step, Lowered lowered, List<Guard> guards, Evidence evidence) {

    /** What a {@code read} found. */
    public Optional<Source> source() {
      return Optional.ofNullable(step instanceof Read ? lowered.table().source() : null);
    }
  }

  public Lowering(PipelineFile file, Sources sources, Queries queries, Problems problems) {
    this.file = file;
    this.sources = sources;
    this.queries = queries;
    this.problems = problems;
  }

  /** The steps lowered so far, each after its inputs. */
  public List<Planned> planned() {
    return List.copyOf(planned.values());
  }

  public void lowerAll() {
    file.steps().values().forEach(step -> problems.attempt(() -> lower(step, step.name())));
  }

  /** A step's table, or a side table such as {@code joined.unmatched.orders}. */
  public Table table(Text name) {
    String wanted = name.value();
    for (int end = wanted.length(); end > 0; end = wanted.lastIndexOf('.', end - 1)) {
      PipelineFile.Definition step = file.steps().get(wanted.substring(0, end));
      if (step != null) {
        Lowered lowered = lower(step, name);
        return end == wanted.length() ? lowered.table() : side(lowered, name, end);
      }
    }
    boolean fileName = wanted.matches("(?i).*\\.(csv|tsv|txt|xlsx?|jsonl?|parquet|gz)");
    throw name.problem("there is no step " + Wording.quoted(wanted))
        .withHint(
            fileName
                ? "a file needs a read step of its own; then name that step here"
                : Suggestions.hint(wanted, file.steps().keySet(), "steps"))
        .exception();
  }

  private static Table side(Lowered lowered, Text name, int end) {
    String step = name.value().substring(0, end);
    Table side = lowered.sides().get(name.value().substring(end + 1));
    if (side == null) {
      List<String> sides =
          lowered.sides().keySet().stream().map(each -> step + "." + each).toList();
      throw name.problem("there is no side table " + Wording.quoted(name.value()))
          .withHint(
              Wording.printable(step) + " has " + (sides.isEmpty() ? "none" : Wording.list(sides)))
          .exception();
    }
    return side;
  }

  private Lowered lower(PipelineFile.Definition definition, Text reference) {
    String name = definition.name().value();
    Planned done = planned.get(name);
    if (done != null) {
      return done.lowered();
    }
    if (path.contains(name)) {
      List<String> cycle = path.subList(path.indexOf(name), path.size());
      throw reference
          .problem(
              "these steps read each other in a cycle: "
                  + Wording.printable(String.join(" -> ", cycle) + " -> " + name))
          .withHint("give one of them another input; without from:, a step reads the one above")
          .exception();
    }
    Step step = definition.step();
    if (step == null || failed.contains(name)) {
      throw TenonException.alreadyReported();
    }
    path.add(name);
    Scope scope = new Scope(this, definition, problems);
    Optional<Lowered> lowered = problems.attempt(() -> step.lower(scope));
    path.remove(path.size() - 1);
    if (lowered.isEmpty()) {
      failed.add(name);
      throw TenonException.alreadyReported();
    }
    planned.put(
        name,
        new Planned(definition.name(), step, lowered.get(), scope.guards(), scope.evidence()));
    return lowered.get();
  }

  /** Lowers a step that is not in the file, unless something is wrong with it. */
  public Optional<Lowered> tryOut(Text name, Step step) {
    Problems own = new Problems();
    Scope scope = new Scope(this, new PipelineFile.Definition(name, step, null), own);
    return own.attempt(() -> step.lower(scope)).filter(lowered -> own.all().isEmpty());
  }

  String stepIgnoringCase(String name) {
    return file.steps().containsKey(name)
        ? name
        : file.steps().keySet().stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
  }

  Sources sources() {
    return sources;
  }

  Queries queries() {
    return queries;
  }
}
