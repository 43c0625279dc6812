package dev.tenon.execute;

import dev.tenon.compile.KeyPushdown;
import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.Schedule;
import dev.tenon.compile.StepCompiler;
import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.compile.StepPositions;
import dev.tenon.compile.StreamRoles;
import dev.tenon.connector.Connector;
import dev.tenon.connector.Connectors;
import dev.tenon.connector.WatchResources;
import dev.tenon.connector.file.FileOutputs;
import dev.tenon.connector.file.FileSources;
import dev.tenon.engine.QueryBatch;
import dev.tenon.engine.Workspace;
import dev.tenon.engine.duckdb.DuckDbQueryChecker;
import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.engine.sql.SqlScript;
import dev.tenon.explain.FindingsSearch;
import dev.tenon.explain.KeySuggester;
import dev.tenon.explain.RowExplainer;
import dev.tenon.incremental.Freshness;
import dev.tenon.incremental.IncrementReader;
import dev.tenon.incremental.ReferenceCache;
import dev.tenon.incremental.RunRequest;
import dev.tenon.incremental.StepInputs;
import dev.tenon.incremental.StoreSession;
import dev.tenon.inspect.SqlListing;
import dev.tenon.ledger.Explanation;
import dev.tenon.ledger.KeySuggestion;
import dev.tenon.ledger.Ledger;
import dev.tenon.plan.Connection;
import dev.tenon.plan.Guard;
import dev.tenon.plan.QueryChecker;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Rows;
import dev.tenon.run.RunSettings;
import dev.tenon.step.fuzzy.FuzzyOptions;
import dev.tenon.store.CompleteFiles;
import dev.tenon.store.Store;
import dev.tenon.watch.IncrementResult;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Document;
import dev.tenon.yaml.Text;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One pass over a pipeline, from its text to its outputs, in a scratch folder of its own. */
public final class Session implements AutoCloseable {
  private final Document document;
  private final Path folder;
  private final Map<String, String> parameters;
  private final RunSettings settings;
  private final Problems problems = new Problems();
  private final PipelineFile file;
  private final Workspace workspace;
  private final FileSources sources;
  private final StepCompiler lowering;
  private final StoreSession memory;
  private final StepInputs inputs;
  private final RunOutputs writes;
  private final Connectors connectors;
  private final WatchResources own = new WatchResources();
  private volatile boolean cancellable = true;
  private @Nullable KeyPushdown demand;
  private UnaryOperator<QueryChecker> inDialect = UnaryOperator.identity();

  public Session(
      Document document,
      Path folder,
      Map<String, String> parameters,
      RunSettings settings,
      @Nullable Function<ReadOptions, Source> instead,
      @Nullable WatchResources watch) {
    this.document = document;
    this.folder = folder;
    this.parameters = parameters;
    this.settings = settings;

    Optional<PipelineFile> parsed =
        problems.attempt(
            () -> PipelineFile.parse(document, parameters, settings.environment(), problems));
    file = parsed.orElseThrow(this::failure);
    workspace = settings.workspace(() -> cancellable).on(settings.clusterAddress());
    sources = new FileSources(folder, workspace);
    connectors =
        new Connectors(
            new Connector.Context(folder, workspace, sources, file.connections()),
            Objects.requireNonNullElse(watch, own));
    memory = new StoreSession(file, document.name(), folder, settings, workspace);
    inputs =
        new StepInputs(
            file,
            sources,
            connectors,
            memory,
            new IncrementReader(folder, sources, memory, settings),
            watch != null && isStream()
                ? new ReferenceCache(watch, folder, settings, sources, workspace)
                : null,
            instead == null ? this::open : instead);
    lowering = new StepCompiler(file, inputs, this::checkQuery, this::answer, problems);
    writes = new RunOutputs(file, sources, connectors, new FileOutputs(folder, workspace));
  }

  private QueryChecker.Checked checkQuery(Code query, Function<String, Select> tables) {
    QueryChecker queries =
        workspace.isOnCluster() ? workspace.cluster().queries() : new DuckDbQueryChecker(workspace);
    return inDialect.apply(queries).check(query, tables);
  }

  private List<ResultRow> answer(List<Guard> guards, Select select, String step) {
    try (QueryBatch questions = new QueryBatch(workspace)) {
      guards.forEach(guard -> questions.expect(guard.offenders()));
      questions.expect(select);
      questions.doing(step);
      guards.forEach(questions::check);
      return questions.rows(select);
    }
  }

  /** Checks every step, and every output against every input. */
  public void lowerAll() {
    refuseWhatNoClusterRuns();
    problems.attempt(this::schedule);
    lowering.lowerAll();
    writes.declare(lowering.planned(), problems);
    if (problems.all().isEmpty()) {
      inputs.refuseUnusedRejects(lowering.planned(), problems);
    }
    throwIfAny();
  }

  private void refuseWhatNoClusterRuns() {
    List<Problem> refused =
        file.steps().values().stream()
            .flatMap(step -> FuzzyOptions.onCluster(step.name(), step.step()).stream())
            .toList();
    if (workspace.isOnCluster() && !refused.isEmpty()) {
      throw new TenonException(refused);
    }
  }

  public Source open(ReadOptions options) {
    return connectors
        .of(options.location())
        .map(
            connector ->
                Optional.ofNullable(demand)
                    .flatMap(each -> each.on(options))
                    .map(keys -> connector.openMatching(options, keys))
                    .orElseGet(() -> connector.open(options, null).source()))
        .orElseGet(() -> sources.openForRun(options));
  }

  public PipelineRun.Result run(List<Path> reports, RunRequest occasion) {
    refuseWhatNoClusterRuns();
    problems.attempt(this::schedule);
    if (!problems.all().isEmpty()) {
      lowerAll();
    }
    return new PipelineRun(this, memory, inputs, writes).perform(occasion, reports);
  }

  /** Makes every output, aside. More can be asked of the execution before it starts. */
  Ledger execute(List<Path> reports, Consumer<Execution> more) {
    // A report shows rows that matched nothing, so it needs them all.
    demand = reports.isEmpty() ? new KeyPushdown(file, lowering) : null;
    Optional.ofNullable(demand).ifPresent(keys -> inputs.narrowBy(keys::onTyped));
    lowerAll();
    StagedReports staged = writes.stage(reports);
    try (Execution execution = new Execution(workspace, sources, lowering.planned())) {
      writes.expect(execution);
      more.accept(execution);
      Ledger ledger =
          execution.run(name(), reports.isEmpty() ? unasked(execution) : staged.depth());
      staged.write(ledger);
      return ledger;
    }
  }

  /** A commit that has begun is seen through. */
  void refuseCancellation() {
    cancellable = false;
  }

  public Optional<Schedule> schedule() {
    return Optional.ofNullable(file.header().schedule()).map(fields -> Schedule.of(fields));
  }

  public boolean isStream() {
    return new StreamRoles(file).any();
  }

  /** After a run of a stream. */
  public IncrementResult tick(PipelineRun.Result result) {
    return IncrementResult.of(
        new StreamRoles(file),
        inputs,
        memory,
        connectors.broker(),
        lowering.ofNewRows(),
        result.idle());
  }

  public Connectors connectors() {
    return connectors;
  }

  public Freshness freshness() {
    return new Freshness(file, folder, sources, connectors, memory);
  }

  /** Changes with the pipeline's text, and with the values of its parameters. */
  public String text() {
    return Freshness.text(document, parameters, settings.environment());
  }

  /** Whether none of the files that are read whole is still being written. */
  public boolean filesAreComplete() {
    List<Path> files = new Problems().attempt(freshness()::wholeFiles).orElse(List.of());
    return CompleteFiles.complete(files, IncrementReader.settling(settings))
        .keySet()
        .containsAll(files);
  }

  /** Changes with what the store holds for the pipeline, and with its incremental sources. */
  public String storeStamp() {
    return Store.stamp(memory.storeFolder()) + freshness().glanceAtInboxes();
  }

  private FindingsSearch.@Nullable Depth unasked(Execution execution) {
    return settings.findings() && execution.isSmall() ? FindingsSearch.Depth.COUNTS : null;
  }

  public List<String> locations(String connection) {
    Connection named = file.connections().get(connection);
    if (named != null && named.settings().containsKey("kafka")) {
      return connectors.broker().topics(connection).stream()
          .map(topic -> "kafka:" + connection + "/" + topic)
          .toList();
    }
    return connectors
        .of("table:")
        .map(connector -> connector.locations(connection))
        .orElse(List.of());
  }

  Path folder() {
    return folder;
  }

  public PipelineFile file() {
    return file;
  }

  public FileSources files() {
    return sources;
  }

  public Workspace workspace() {
    return workspace;
  }

  public List<Planned> planned() {
    return lowering.planned();
  }

  /** Runs some of the steps for their counts and findings alone. */
  public Ledger count(List<Planned> steps) {
    try (Execution execution = new Execution(workspace, sources, steps)) {
      return execution.run(name(), FindingsSearch.Depth.COUNTS);
    }
  }

  public Rows show(@Nullable String step, @Nullable Long limit) {
    return rowsOf(lower(step), limit);
  }

  /** Of a table made from the steps lowered so far. */
  public Rows rowsOf(Table table, @Nullable Long limit) {
    Path rows = workspace.newFile("csv");
    try (Execution execution = new Execution(workspace, sources, lowering.planned())) {
      execution.show(table, limit, rows);
      Ledger ledger = execution.run(name(), unasked(execution));
      return new Rows(this::close, rows, table.schema(), execution.valueOf(table.rows()), ledger);
    } finally {
      // The rows may be looked at for long, and must not hold up a prune.
      memory.close();
    }
  }

  public Explanation why(@Nullable String step, Map<String, String> where, List<String> columns) {
    lower(step);
    try (QueryBatch questions = new QueryBatch(workspace)) {
      Explanation explanation =
          new RowExplainer(lowering.planned(), step == null ? lastStep().value() : step, questions)
              .explain(where, columns);
      if (!explanation.found() && explanation.rows().isEmpty() && explanation.losses().isEmpty()) {
        inputs.refuseIfRowsAreGone(lowering.planned());
      }
      return explanation;
    }
  }

  public List<KeySuggestion> suggestKeys(String left, String right) {
    lower(left);
    lower(right);
    return new KeySuggester(
            lowering, lastStep().withValue(left), lastStep().withValue(right), workspace)
        .suggest();
  }

  public Text lastStep() {
    List<PipelineFile.Definition> steps = List.copyOf(file.steps().values());
    return steps.get(steps.size() - 1).name();
  }

  public String sql(
      @Nullable String step,
      Function<PlanGraph, SqlScript> dialect,
      UnaryOperator<QueryChecker> queries) {
    inDialect = queries;
    if (step == null) {
      lowerAll();
    }
    Table last = lower(step);
    return new SqlListing(lowering.planned(), sources, document.name()).endingWith(last, dialect);
  }

  public Table lower(@Nullable String step) {
    refuseWhatNoClusterRuns();
    Text last = lastStep();
    Optional<Table> table =
        problems.attempt(() -> step == null ? lowering.table(last) : named(step, last));
    if (table.isEmpty() || !problems.all().stream().allMatch(this::isOfAnotherStep)) {
      throw failure();
    }
    return table.get();
  }

  private boolean isOfAnotherStep(Problem problem) {
    return new StepPositions(document)
        .stepOf(problem)
        .filter(name -> planned().stream().noneMatch(step -> step.name().value().equals(name)))
        .isPresent();
  }

  /** The name is not from the file, so its problems have no line there. */
  private Table named(String step, Text anywhere) {
    try {
      return lowering.table(anywhere.withValue(step));
    } catch (TenonException e) {
      Place place = Place.of(document.name());
      throw new TenonException(e.problems().stream().map(each -> each.withPlace(place)).toList());
    }
  }

  String name() {
    return Objects.requireNonNullElse(Text.valueOf(file.header().name()), document.name());
  }

  private void throwIfAny() {
    if (!problems.all().isEmpty()) {
      throw failure();
    }
  }

  /** The problems in the order of their lines. */
  private TenonException failure() {
    StepPositions positions = new StepPositions(document);
    return new TenonException(
        problems.all().stream()
            .map(problem -> positions.attach(problem, null))
            .distinct()
            .sorted(Comparator.comparingInt(Session::line))
            .toList());
  }

  private static int line(Problem problem) {
    Place place = problem.place();
    return place == null || place.excerpt() == null ? 0 : place.excerpt().line();
  }

  @Override
  public void close() {
    try (workspace;
        own;
        memory) {
      connectors.close();
      writes.outputs().close();
    }
  }
}
