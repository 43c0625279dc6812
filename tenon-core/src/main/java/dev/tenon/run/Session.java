package dev.tenon.run;

import dev.tenon.engine.Questions;
import dev.tenon.engine.SqlQueries;
import dev.tenon.engine.Workspace;
import dev.tenon.explain.Inquiry;
import dev.tenon.explain.KeySuggester;
import dev.tenon.explain.Why;
import dev.tenon.ledger.Explanation;
import dev.tenon.ledger.HtmlReport;
import dev.tenon.ledger.JsonReport;
import dev.tenon.ledger.KeySuggestion;
import dev.tenon.ledger.Ledger;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.Sources;
import dev.tenon.plan.Table;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.step.KeyDemand;
import dev.tenon.step.Lowering;
import dev.tenon.step.Lowering.Planned;
import dev.tenon.step.PipelineFile;
import dev.tenon.step.Write;
import dev.tenon.table.Connector;
import dev.tenon.table.FileSources;
import dev.tenon.table.Output;
import dev.tenon.table.Outputs;
import dev.tenon.table.Sink;
import dev.tenon.yaml.Document;
import dev.tenon.yaml.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One pass over a pipeline, from its text to its outputs, in a scratch folder of its own. */
final class Session implements AutoCloseable {
  private final Document document;
  private final boolean looksCloser;
  private final Problems problems = new Problems();
  private final PipelineFile file;
  private final Workspace workspace;
  private final FileSources sources;
  private final Lowering lowering;
  private final Outputs outputs;
  private final Connectors connectors;
  private final Map<String, Sink> written = new LinkedHashMap<>();
  private @Nullable KeyDemand demand;

  Session(
      Document document,
      Path folder,
      Map<String, String> parameters,
      RunSettings settings,
      @Nullable Sources instead) {
    this.document = document;
    looksCloser = settings.findings();
    Optional<PipelineFile> parsed =
        problems.attempt(
            () -> PipelineFile.parse(document, parameters, settings.environment(), problems));
    file = parsed.orElseThrow(this::failure);
    workspace =
        new Workspace(
            settings.threads(),
            settings.memoryLimit(),
            settings.confinement(),
            (activity, done) -> {
              if (settings.cancelled().getAsBoolean()) {
                throw new CancellationException();
              }
              settings.progress().accept(activity, done);
            });
    sources = new FileSources(folder, workspace);
    connectors =
        new Connectors(new Connector.Context(folder, workspace, sources, file.connections()));
    lowering =
        new Lowering(
            file, instead == null ? this::open : instead, new SqlQueries(workspace), problems);
    outputs = new Outputs(folder, workspace);
  }

  /** Checks every step, and every output against every input. */
  void lowerAll() {
    lowering.lowerAll();
    for (Planned step : lowering.planned()) {
      if (step.step() instanceof Write write) {
        problems
            .attempt(() -> declare(write, step))
            .ifPresent(output -> written.put(step.name().value(), output));
      }
    }
    throwIfAny();
  }

  Source open(ReadOptions options) {
    return connectors
        .of(options.location())
        .map(
            connector ->
                Optional.ofNullable(demand)
                    .flatMap(each -> each.on(options))
                    .map(keys -> connector.openMatching(options, keys))
                    .orElseGet(() -> connector.open(options, null).source()))
        .orElseGet(() -> sources.open(options));
  }

  private Sink declare(Write write, Planned step) {
    try {
      Optional<Connector> connector = connectors.of(write.write().value());
      if (connector.isPresent()) {
        return connector.get().declare(write.options(), step.lowered().table().schema());
      }
      Output output = outputs.declare(write.options(), step.lowered().table().schema());
      output.checkNotAmong(filesRead());
      return output;
    } catch (TenonException e) {
      throw e.orAt(write.write().span().place());
    }
  }

  private List<Path> filesRead() {
    return lowering.planned().stream()
        .flatMap(step -> step.source().stream())
        .flatMap(source -> source.files().stream())
        .toList();
  }

  Ledger run(List<Path> reports) {
    // A report shows rows that matched nothing, so it needs them all.
    demand = reports.isEmpty() ? new KeyDemand(file, lowering) : null;
    lowerAll();
    List<Path> staged = Problems.each(reports, this::stageReport);
    Ledger ledger;
    try (Execution execution = new Execution(workspace, sources, lowering.planned())) {
      written.forEach(execution::write);
      Inquiry.Depth reported =
          reports.stream().anyMatch(Session::isPage)
              ? Inquiry.Depth.SAMPLES
              : Inquiry.Depth.EXAMPLES;
      ledger = execution.run(name(), reports.isEmpty() ? unasked(execution) : reported);
    }
    for (int report = 0; report < staged.size(); report++) {
      try {
        Files.writeString(
            staged.get(report),
            isPage(reports.get(report)) ? HtmlReport.of(ledger) : JsonReport.of(ledger));
      } catch (IOException e) {
        throw Problem.of("cannot write the report: " + e.getMessage()).exception();
      }
    }
    for (Sink sink : written.values()) {
      if (sink instanceof Connector.Writing writing) {
        writing.commit();
      }
    }
    outputs.commit();
    return ledger;
  }

  private Inquiry.@Nullable Depth unasked(Execution execution) {
    return looksCloser && execution.isSmall() ? Inquiry.Depth.COUNTS : null;
  }

  private static boolean isPage(Path report) {
    return report.toString().matches("(?is).*\\.html?");
  }

  private Path stageReport(Path report) {
    if (!isPage(report) && !report.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      throw Problem.of("cannot write a report called " + report)
          .withHint("end its name in .json or .html")
          .exception();
    }
    return outputs.stage(report, filesRead());
  }

  PipelineFile file() {
    return file;
  }

  FileSources files() {
    return sources;
  }

  Workspace workspace() {
    return workspace;
  }

  List<Planned> planned() {
    return lowering.planned();
  }

  /** Runs some of the steps for their counts and findings alone. */
  Ledger count(List<Planned> steps) {
    try (Execution execution = new Execution(workspace, sources, steps)) {
      return execution.run(name(), Inquiry.Depth.COUNTS);
    }
  }

  Rows show(@Nullable String step, @Nullable Long limit) {
    return rowsOf(lower(step), limit);
  }

  /** Of a table made from the steps lowered so far. */
  Rows rowsOf(Table table, @Nullable Long limit) {
    Path rows = workspace.newFile("csv");
    try (Execution execution = new Execution(workspace, sources, lowering.planned())) {
      execution.show(table, limit, rows);
      Ledger ledger = execution.run(name(), unasked(execution));
      return new Rows(this, rows, table.schema(), execution.valueOf(table.rows()), ledger);
    }
  }

  Explanation why(@Nullable String step, Map<String, String> where, List<String> columns) {
    lower(step);
    try (Questions questions = new Questions(workspace)) {
      return new Why(lowering.planned(), step == null ? lastStep().value() : step, questions)
          .explain(where, columns);
    }
  }

  List<KeySuggestion> suggestKeys(String left, String right) {
    lower(left);
    lower(right);
    return new KeySuggester(
            lowering, lastStep().withValue(left), lastStep().withValue(right), workspace)
        .suggest();
  }

  Text lastStep() {
    List<PipelineFile.Definition> steps = List.copyOf(file.steps().values());
    return steps.get(steps.size() - 1).name();
  }

  String sql(@Nullable String step) {
    if (step == null) {
      lowerAll();
    }
    Table last = lower(step);
    return new Listing(lowering.planned(), sources, document.name()).endingWith(last);
  }

  Table lower(@Nullable String step) {
    Text last = lastStep();
    Optional<Table> table =
        problems.attempt(() -> step == null ? lowering.table(last) : named(step, last));
    if (table.isEmpty() || !problems.all().stream().allMatch(this::isOfAnotherStep)) {
      throw failure();
    }
    return table.get();
  }

  private boolean isOfAnotherStep(Problem problem) {
    return new Layout(document)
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
      throw new TenonException(
          e.problems().stream()
              .map(each -> new Problem(place, each.message(), each.hint()))
              .toList());
    }
  }

  private String name() {
    return Objects.requireNonNullElse(Text.valueOf(file.header().name()), document.name());
  }

  private void throwIfAny() {
    if (!problems.all().isEmpty()) {
      throw failure();
    }
  }

  /** The problems in the order of their lines. */
  private TenonException failure() {
    return new TenonException(
        problems.all().stream().sorted(Comparator.comparingInt(Session::line)).toList());
  }

  private static int line(Problem problem) {
    Place place = problem.place();
    return place == null || place.excerpt() == null ? 0 : place.excerpt().line();
  }

  @Override
  public void close() {
    connectors.close();
    outputs.close();
    workspace.close();
  }
}
