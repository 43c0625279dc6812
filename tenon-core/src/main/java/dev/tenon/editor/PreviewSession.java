package dev.tenon.editor;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.compile.StepPositions;
import dev.tenon.connector.file.FirstRowsSource;
import dev.tenon.execute.Session;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import dev.tenon.step.io.Read;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a pipeline that is being edited, whose sources come from a shelf. It writes
 * nothing.
 */
final class PreviewSession implements AutoCloseable {
  private final Pipeline pipeline;
  private final StepPositions layout;
  private final SharedCache<CachedSource> shelf;
  private final ToLongFunction<Long> rowsWanted;
  private final Session session;
  private final String storeStamp;
  private final List<SharedCache<CachedSource>.Loan> loans = new ArrayList<>();
  private final Map<Problem, String> locations = new HashMap<>();
  private @Nullable Long sampleRows;

  /** The function says how many of a source's rows to use, given how many it has. */
  PreviewSession(
      Pipeline pipeline, SharedCache<CachedSource> shelf, ToLongFunction<Long> rowsWanted) {
    this.pipeline = pipeline;
    this.shelf = shelf;
    this.rowsWanted = rowsWanted;
    layout = pipeline.layout();
    session = pipeline.open(this::open);
    storeStamp = session.storeStamp();
  }

  Session session() {
    return session;
  }

  /** The fewest rows that a source was cut to, if any was. */
  @Nullable Long sampleRows() {
    return sampleRows;
  }

  boolean isFresh() {
    return loans.stream().allMatch(loan -> loan.item().isFresh())
        && storeStamp.equals(session.storeStamp());
  }

  private Source open(ReadOptions options) {
    // A file's rows depend on nothing else in the text; a table's depend on the connections.
    boolean file = !options.location().matches("[a-z]{2,}:.*");
    List<Object> key =
        List.of(pipeline.folder(), options, file ? "" : session.file().connections());
    try {
      // Others may be waiting for the same source, so this request's end must not cancel it.
      loans.add(
          shelf.borrow(key, () -> new CachedSource(pipeline.uncancellable().open(null), options)));
    } catch (TenonException e) {
      e.problems().forEach(problem -> locations.put(problem, options.location()));
      throw e;
    }
    CachedSource open = loans.get(loans.size() - 1).item();
    session.files().adopt(open.files());
    long rows = open.source().rows();
    if (rowsWanted.applyAsLong(rows) >= rows || open.source().parts().isEmpty()) {
      return open.source();
    }
    Source head =
        FirstRowsSource.of(
            open.source(), rowsWanted.applyAsLong(rows), session.files(), session.workspace());
    sampleRows = Math.min(head.rows(), Objects.requireNonNullElse(sampleRows, Long.MAX_VALUE));
    return head;
  }

  /** Finds a problem's step, and the read whose options may settle it. */
  EditorProblem placed(Problem problem) {
    String step = layout.stepOf(problem).or(() -> readOf(locations.get(problem))).orElse(null);
    PipelineFile.Definition definition = step == null ? null : session.file().steps().get(step);
    String read =
        definition != null && definition.step() instanceof Read
            ? step
            : doubting(problem).orElse(null);
    return new EditorProblem(problem, step, Answer.to(problem, step, read));
  }

  private Optional<String> readOf(@Nullable String location) {
    return session.file().steps().values().stream()
        .filter(each -> each.step() instanceof Read read && read.read().value().equals(location))
        .map(each -> each.name().value())
        .filter(
            name -> session.planned().stream().noneMatch(step -> step.name().value().equals(name)))
        .findFirst();
  }

  private Optional<String> doubting(Problem problem) {
    for (Planned step : session.planned()) {
      for (Column column : step.source().map(Source::columns).orElse(List.of())) {
        TypeDoubt doubt = column.type().doubt();
        if (doubt != null && (problem.message() + problem.hint()).contains(doubt.reason())) {
          return Optional.of(step.name().value());
        }
      }
    }
    return Optional.empty();
  }

  List<PipelineOutline.ColumnView> columns(Table table) {
    List<PipelineOutline.ColumnView> columns = new ArrayList<>();
    for (TableColumn column : table.columns()) {
      TypeDoubt doubt = column.type().doubt();
      EditorProblem fault =
          doubt == null
              ? null
              : placed(Problem.of(column.name() + " " + doubt.reason()).withHint(doubt.hint()));
      Kind kind = column.type().kind();
      columns.add(
          new PipelineOutline.ColumnView(
              column.name(), (kind == Kind.INSTANT ? Kind.TIMESTAMP : kind).label(), fault));
    }
    return columns;
  }

  @Override
  public void close() {
    session.close();
    loans.forEach(SharedCache.Loan::close);
  }
}
