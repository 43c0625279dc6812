package dev.tenon.compile;

import dev.tenon.plan.CompileTimeQueries;
import dev.tenon.plan.Guard;
import dev.tenon.plan.QueryChecker;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.plan.StepSources;
import dev.tenon.plan.Table;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowScope;
import dev.tenon.step.Scope;
import dev.tenon.step.Step;
import dev.tenon.step.StepEffects;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.UpdatedRows;
import dev.tenon.step.io.Write;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.step.merge.Dedupe;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lowers steps on demand, each after its inputs. Behind an incremental source, a step is lowered
 * once for each {@link RowScope} that is needed.
 */
public final class StepCompiler {
  private final PipelineFile file;
  private final StepSources sources;
  private final QueryChecker queries;
  private final CompileTimeQueries answers;
  private final Problems problems;
  private final IncrementalTables increments;
  private final Map<RowScope, Map<String, Planned>> views =
      Map.of(RowScope.WHOLE, new HashMap<>(), RowScope.NEW, new HashMap<>());
  private final List<Planned> planned = new ArrayList<>();
  private final Set<String> growing = new HashSet<>();
  private final Set<String> failed = new HashSet<>();
  private final Set<String> flawed = new HashSet<>();
  private final List<String> path = new ArrayList<>();
  private boolean looking = true;
  private @Nullable StepPositions positions;

  /**
   * A step that is ready to run, once its guards have found nothing.
   *
   * @param name in the ledger, where a second view of one step has a name of its own
   * @param written the name in the file
   */
  public record Planned(
      Text name,
      String written,
      Step step,
      Lowered lowered,
      List<Guard> guards,
      StepLineage lineage,
      StepEffects effects) {

    /** What a {@code read} found. */
    public Optional<Source> source() {
      return effects.source();
    }
  }

  public StepCompiler(
      PipelineFile file,
      StepSources sources,
      QueryChecker queries,
      CompileTimeQueries answers,
      Problems problems) {
    this.answers = answers;
    this.file = file;
    this.sources = sources;
    this.queries = queries;
    this.problems = problems;
    increments = new IncrementalTables(file, this::grows);
  }

  /** The steps lowered so far, each after its inputs. */
  public List<Planned> planned() {
    return List.copyOf(planned);
  }

  /** Lowers what a run does. Without this, steps are only looked at, and so are whole. */
  public void lowerAll() {
    looking = false;
    List<PipelineFile.Definition> steps = new ArrayList<>(file.steps().values());
    if (file.isIncremental()) {
      // The writes say which views are needed; after them, the last steps do.
      steps.stream().filter(step -> step.step() instanceof Write).forEach(this::lowerIfUnused);
      Collections.reverse(steps);
    }
    steps.forEach(this::lowerIfUnused);
  }

  private void lowerIfUnused(PipelineFile.Definition step) {
    if (views.values().stream().noneMatch(view -> view.containsKey(step.name().value()))) {
      problems.attempt(() -> lower(step, step.name(), ownView(step)));
    }
  }

  private RowScope ownView(PipelineFile.Definition step) {
    boolean replaces = step.step() instanceof Write write && !write.adds();
    return !looking && !replaces && increments.hasNewRows(step.name())
        ? RowScope.NEW
        : RowScope.WHOLE;
  }

  /** A step's table, or a side table such as {@code joined.unmatched.orders}. */
  public Table table(Text name) {
    boolean isNew =
        file.stepOf(name.value())
            .filter(step -> in(RowScope.NEW).containsKey(step.name().value()))
            .isPresent();
    return table(name, isNew ? RowScope.NEW : RowScope.WHOLE);
  }

  public Table table(Text name, RowScope view) {
    String wanted = name.value();
    PipelineFile.Definition step =
        new StreamRoles(file).rejectedRead(wanted).or(() -> file.stepOf(wanted)).orElse(null);
    if (step != null) {
      String own = step.name().value();
      boolean writes = step.step() instanceof Write;
      Lowered lowered = lower(step, name, writes ? ownView(step) : view);
      if (step.step() instanceof Read && view == RowScope.WHOLE && mayCountTwice(own)) {
        throw UpdatedRows.untold(step.name()).exception();
      }
      if (growing.contains(own)) {
        growing.addAll(path);
      }
      if (!wanted.equals(own)) {
        return side(lowered, name, own.length());
      }
      // A write happens once, whichever of its rows a later step needs.
      return step.step() instanceof Write write && view != ownView(step)
          ? table(step.input(write.from()).get(0), view)
          : lowered.table();
    }
    boolean fileName = wanted.matches("(?i).*\\.(csv|tsv|txt|xlsx?|jsonl?|parquet|gz)");
    throw name.problem("there is no step " + Wording.quoted(wanted))
        .withHint(
            fileName
                ? "a file needs a read step of its own; then name that step here"
                : Suggestions.hint(wanted, file.steps().keySet(), "steps"))
        .exception();
  }

  /** Whether the steps under way would take two versions of one of a read's rows for two rows. */
  private boolean mayCountTwice(String read) {
    return !looking
        && sources.read(read).fresh().updates().untold()
        && !sources.startsFromNow()
        && path.stream()
            .map(name -> Objects.requireNonNull(file.steps().get(name)).step())
            .noneMatch(step -> step instanceof Dedupe || UpdatedRows.takesHistory(step, read));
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

  private Lowered lower(PipelineFile.Definition definition, Text reference, RowScope view) {
    String name = definition.name().value();
    Planned done = in(view).get(name);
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
    if (step instanceof Read read && read.isIncremental()) {
      growing.add(name);
    }
    UnaryOperator<Problem> attach = problem -> positions(definition).attach(problem, name);
    Problems own = problems.through(attach);
    Scope scope = new Scope(this, definition, view, own);
    Optional<Lowered> lowered = own.attempt(() -> step.lower(scope));
    path.remove(path.size() - 1);
    if (lowered.isEmpty()) {
      failed.add(name);
      throw TenonException.alreadyReported();
    }
    if (scope.isFlawed()) {
      flawed.add(name);
    }
    Text label =
        definition
            .name()
            .withValue(in(view.other()).containsKey(name) ? name + " (" + view.label + ")" : name);
    List<Guard> guards =
        scope.guards().stream()
            .map(guard -> new Guard(guard.offenders(), guard.problem().andThen(attach)))
            .toList();
    Planned ready =
        new Planned(
            label, name, step, lowered.get(), guards, StepLineage.of(scope), scope.effects());
    in(view).put(name, ready);
    planned.add(ready);
    return lowered.get();
  }

  /** Parsed only once there is a problem to attach. */
  private StepPositions positions(PipelineFile.Definition any) {
    if (positions == null) {
      positions = new StepPositions(any.name().span().document());
    }
    return positions;
  }

  /** The guards on the way to the table go first, as its rows mean nothing until they pass. */
  public List<ResultRow> ask(String asking, String table, Select select) {
    Set<String> tables = new HashSet<>(Set.of(table));
    List<Guard> guards = new ArrayList<>();
    for (int index = planned.size() - 1; index >= 0; index--) {
      Planned step = planned.get(index);
      if (tables.contains(step.written())
          || step.lowered().sides().keySet().stream()
              .anyMatch(side -> tables.contains(step.written() + "." + side))) {
        if (flawed.contains(step.written())) {
          throw TenonException.alreadyReported();
        }
        step.lowered().inputs().forEach(input -> tables.add(input.step()));
        guards.addAll(0, step.guards());
      }
    }
    return answers.rows(guards, select, asking);
  }

  private Map<String, Planned> in(RowScope view) {
    return Objects.requireNonNull(views.get(view));
  }

  /** Whether an incremental source feeds the table, by any way. */
  public boolean grows(Text table) {
    if (increments.hasNewRows(table)) {
      return true;
    }
    table(table, RowScope.WHOLE);
    return file.stepOf(table.value())
        .filter(step -> growing.contains(step.name().value()))
        .isPresent();
  }

  /** The names in the ledger of the steps that were given only new rows. */
  public Set<String> ofNewRows() {
    return in(RowScope.NEW).values().stream()
        .filter(step -> increments.hasNewRows(step.name().withValue(step.written())))
        .map(step -> step.name().value())
        .collect(Collectors.toSet());
  }

  public PipelineFile file() {
    return file;
  }

  public IncrementalTables increments() {
    return increments;
  }

  public boolean isInspecting() {
    return looking;
  }

  /** Lowers a step that is not in the file, unless something is wrong with it. */
  public Optional<Lowered> tryOut(Text name, Step step) {
    Problems own = new Problems();
    Scope scope =
        new Scope(this, new PipelineFile.Definition(name, step, null), RowScope.WHOLE, own);
    return own.attempt(() -> step.lower(scope)).filter(lowered -> own.all().isEmpty());
  }

  public String stepIgnoringCase(String name) {
    return file.steps().containsKey(name)
        ? name
        : file.steps().keySet().stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
  }

  public StepSources sources() {
    return sources;
  }

  public QueryChecker queries() {
    return queries;
  }
}
