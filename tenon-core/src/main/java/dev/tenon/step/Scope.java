package dev.tenon.step;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.SoleConsumer;
import dev.tenon.compile.StepCompiler;
import dev.tenon.expr.CompiledExpression;
import dev.tenon.expr.Environment;
import dev.tenon.expr.Expr;
import dev.tenon.expr.ExpressionCompiler;
import dev.tenon.expr.Field;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Value;
import dev.tenon.plan.Count;
import dev.tenon.plan.Guard;
import dev.tenon.plan.QueryChecker;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.StepSources;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.io.Read;
import dev.tenon.step.lookup.Lookup;
import dev.tenon.step.reshape.Convert;
import dev.tenon.step.reshape.Union;
import dev.tenon.value.Names;
import dev.tenon.value.Type;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Span;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a step sees while it is lowered. A wrong name or expression is noted and stands in as a
 * blank, which fits anywhere, so that the rest of the pipeline is still checked.
 */
public final class Scope {
  private final StepCompiler lowering;
  private final Problems problems;
  private final PipelineFile.Definition step;
  private final RowScope view;
  private final Map<Class<?>, Object> attachments = new HashMap<>();
  private final StepEffects effects = new StepEffects();
  private final List<Guard> guards = new ArrayList<>();
  private final int problemsBefore;

  public Scope(
      StepCompiler lowering, PipelineFile.Definition step, RowScope view, Problems problems) {
    this.view = view;
    this.problems = problems;
    this.lowering = lowering;
    this.step = step;
    problemsBefore = problems.all().size();
  }

  /** The step's one object of a type that a package above this one defines, such as its lineage. */
  public <T> T attachment(Class<T> type, Supplier<T> first) {
    return type.cast(attachments.computeIfAbsent(type, absent -> first.get()));
  }

  public StepEffects effects() {
    return effects;
  }

  public RowScope rowScope() {
    return view;
  }

  /** Whether the step is only shown or explained, and not part of a run. */
  public boolean isInspecting() {
    return lowering.isInspecting();
  }

  /** Whether an incremental source feeds the input. */
  public boolean grows(Input input) {
    return lowering.grows(step.name().withValue(input.step()));
  }

  /** Reports an input that would repeat, in each run, what the earlier rows gave. */
  public void requireNewRows(Input input) {
    Text name = step.name().withValue(input.step());
    if (!lowering.increments().hasNewRows(name) && grows(input)) {
      Text obstacle = lowering.increments().obstacle(name);
      Step blocking =
          lowering.file().stepOf(obstacle.value()).map(PipelineFile.Definition::step).orElse(null);
      boolean looksAhead = blocking instanceof Lookup lookup && lookup.outrunsItsWait();
      report(
          name.problem(
                  "an append gets only what new rows give, but "
                      + Wording.printable(obstacle.value())
                      + (looksAhead
                          ? " depends on reference rows that are yet to come"
                          : " depends on earlier rows too"))
              .withHint(
                  looksAhead
                      ? "give it a window: and a wait: at least as long, or use mode: replace or upsert"
                      : blocking instanceof Convert
                          ? "use mode: replace or upsert; rowNumber(), previous(), fillDown() and runningSum() need every row"
                          : "use mode: replace or upsert. On the way to an append, an incremental source may pass only\nconvert, filter, unpivot, union, a lookup's from, and the left of a left or inner join"));
    }
  }

  /** Reports an output that is given only new rows, and was not given the earlier ones. */
  public void requireEarlierRows(Input input, Text output) {
    if (sources().startsFromNow()) {
      return;
    }
    lowering
        .increments()
        .readsOf(word(input.step()))
        .filter(read -> sources().read(read.value()).followsEarlierRows())
        .findFirst()
        .filter(read -> sources().isNewOutput(name()))
        .ifPresent(
            read ->
                report(
                    output
                        .problem(
                            Wording.printable(output.value())
                                + " was not an output of the last run, so it would lack the rows that "
                                + Wording.printable(read.value())
                                + " has read already")
                        .withHint(
                            "if it has them or needs none, run with --from-now. Else move any archived files back,\nempty the files and tables that the pipeline appends to, and run with --reset")));
  }

  /** Whether the table is an incremental read of a topic, which no other step takes. */
  public boolean isOnlyReaderOfStream(String table) {
    Read read = lowering.file().all(Read.class).get(table);
    return read != null && read.isStream() && SoleConsumer.of(lowering.file(), table).isPresent();
  }

  /** The one step that takes this one's rows. */
  public Optional<Step> soleReader() {
    return SoleConsumer.of(lowering.file(), name()).map(PipelineFile.Definition::step);
  }

  public List<Guard> guards() {
    return guards;
  }

  /** Whether the step, or an input that was lowered for it, has had a problem. */
  public boolean isFlawed() {
    return problems.all().size() > problemsBefore;
  }

  /** Has the engine answer now, for a step whose columns depend on its input's rows. */
  public List<ResultRow> ask(Input input, Select select) {
    if (isFlawed()) {
      throw TenonException.alreadyReported();
    }
    return lowering.ask(name(), input.step(), select);
  }

  public StepSources sources() {
    return lowering.sources();
  }

  public QueryChecker queries() {
    return lowering.queries();
  }

  public String name() {
    return step.name().value();
  }

  /** The step's own name, in the file. */
  public Span span() {
    return step.name().span();
  }

  /** A word that the file leaves unsaid, placed at the step. */
  public Text word(String word) {
    return step.name().withValue(word);
  }

  /** The named table; by default, the step above. */
  public Input input(@Nullable Text from) {
    return input(from == null ? stepAbove() : from, view);
  }

  private Input input(Text name, RowScope wanted) {
    boolean fixed = wanted == RowScope.NEW && !lowering.increments().hasNewRows(name);
    Table table = lowering.table(name, fixed ? RowScope.WHOLE : wanted);
    if (fixed && !sources().isFirstRun()) {
      effects
          .notes()
          .add(name.value() + " is not incremental, so only the first run took its rows");
      table = table.part(table.plan().filter(Expr.FALSE), Count.zero());
    }
    return new Input(name.value(), name.value(), table, table.identity(), name.span());
  }

  /** Each named table, a repeated one as {@code name_2}. */
  public List<Input> inputs(List<Text> names) {
    Set<String> taken = new HashSet<>();
    List<Input> inputs = new ArrayList<>();
    // New rows come by every input of a union, and otherwise by the first.
    List<Integer> indexes = IntStream.range(0, names.size()).boxed().toList();
    boolean union = step.step() instanceof Union;
    for (Input input :
        Problems.each(
            indexes,
            index -> input(names.get(index), union || index == 0 ? view : RowScope.WHOLE))) {
      inputs.add(input.named(Names.unused(input.name(), name -> !taken.add(name))));
    }
    return inputs;
  }

  /** The step of this name in another letter case, unless there is one in this. */
  public String stepIgnoringCase(String name) {
    return lowering.stepIgnoringCase(name);
  }

  public Text stepAbove() {
    if (step.above() == null) {
      throw step.name()
          .problem(Wording.printable(name()) + " has no step above it to take rows from")
          .withHint("name its input with from:")
          .exception();
    }
    return step.name().withValue(step.above());
  }

  public TableColumn column(Input input, Text name) {
    return attempt(() -> input.column(name))
        .orElseGet(() -> new TableColumn(name.value(), Type.EMPTY, new Field(name.value()), null));
  }

  public CompiledExpression compile(Code code, Environment environment) {
    return attempt(() -> ExpressionCompiler.compile(code, environment))
        .orElseGet(
            () ->
                CompiledExpression.of(
                    new Operand(Value.BLANK, code.text().value(), code.text().span()), List.of()));
  }

  public <T> Optional<T> attempt(Supplier<T> work) {
    return problems.attempt(work);
  }

  public void report(Problem problem) {
    problems.add(problem);
  }

  /** The run stops at the first of these rows, with a problem that is placed at the step. */
  public void guard(Select offenders, Function<ResultRow, Problem> problem) {
    guards.add(new Guard(offenders, row -> problem.apply(row).orAt(span().place())));
  }
}
