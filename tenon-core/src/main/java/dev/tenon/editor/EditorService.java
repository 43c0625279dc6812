package dev.tenon.editor;

import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.engine.sql.DuckDbScript;
import dev.tenon.ledger.Explanation;
import dev.tenon.ledger.KeySuggestion;
import dev.tenon.ledger.StepAccount;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import dev.tenon.run.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Answers an editor's questions about pipelines that are not finished. It remembers sources and
 * results between questions, changes nothing outside its scratch folders, and may be used by many
 * threads. A fault that leaves nothing to give is thrown as a {@link TenonException}.
 */
public final class EditorService implements AutoCloseable {
  private static final long LARGE = 1_000_000;
  private static final long SAMPLE = 200_000;

  /** A page of a source up to here is read from its start, not from a copy of all of it. */
  private static final long EARLY = 20_000;

  private final SharedCache<CachedSource> sources = new SharedCache<>(64);
  private final SharedCache<Result> results = new SharedCache<>(6);

  /**
   * What the steps that can run would do.
   *
   * @param sampleRows set where large inputs were cut to about so many rows
   */
  public record Trial(
      List<EditorProblem> problems, List<StepAccount> steps, @Nullable Long sampleRows) {}

  /** Some rows of a table, of {@code total}. */
  public record Page(
      List<PipelineOutline.ColumnView> columns, long total, long offset, List<List<String>> rows) {}

  private record Result(
      PreviewSession draft, List<PipelineOutline.ColumnView> columns, long total, RowPages pages)
      implements SharedCache.Item {

    @Override
    public boolean isFresh() {
      return draft.isFresh();
    }

    @Override
    public void close() {
      draft.close();
    }
  }

  public PipelineOutline outline(Pipeline pipeline) {
    try (PreviewSession draft = whole(pipeline)) {
      List<EditorProblem> faults = faults(draft);
      Map<String, PipelineOutline.Shape> steps = new LinkedHashMap<>();
      for (Planned step : draft.session().planned()) {
        Map<String, List<PipelineOutline.ColumnView>> sides = new LinkedHashMap<>();
        step.lowered().sides().forEach((name, side) -> sides.put(name, draft.columns(side)));
        steps.put(
            step.name().value(),
            new PipelineOutline.Shape(
                draft.columns(step.lowered().table()),
                sides,
                step.source().map(Source::rows).orElse(null),
                step.source().map(Source::notes).orElse(List.of())));
      }
      return new PipelineOutline(faults, steps);
    } catch (TenonException e) {
      return new PipelineOutline(e.problems().stream().map(EditorProblem::of).toList(), Map.of());
    }
  }

  /** Runs the steps that have no problem, and whose inputs have none. */
  public Trial trial(Pipeline pipeline, boolean whole) {
    try (PreviewSession draft =
        new PreviewSession(pipeline, sources, rows -> whole || rows <= LARGE ? rows : SAMPLE)) {
      Set<String> stopped =
          faults(draft).stream()
              .map(EditorProblem::step)
              .filter(Objects::nonNull)
              .collect(Collectors.toSet());
      List<EditorProblem> found = new ArrayList<>();
      while (true) {
        try {
          return new Trial(
              found,
              draft.session().count(sound(draft.session().planned(), stopped)).steps(),
              draft.sampleRows());
        } catch (TenonException e) {
          List<EditorProblem> faults = e.problems().stream().map(draft::placed).toList();
          found.addAll(faults);
          if (!stopped.addAll(
              faults.stream().map(EditorProblem::step).filter(Objects::nonNull).toList())) {
            return new Trial(found, List.of(), draft.sampleRows());
          }
        }
      }
    }
  }

  private static List<Planned> sound(List<Planned> steps, Set<String> stopped) {
    Set<String> usable = new HashSet<>();
    List<Planned> sound = new ArrayList<>();
    for (Planned step : steps) {
      String name = step.name().value();
      if (!stopped.contains(name)
          && step.lowered().inputs().stream().allMatch(input -> usable.contains(input.step()))) {
        sound.add(step);
        usable.add(name);
        step.lowered().sides().keySet().forEach(side -> usable.add(name + "." + side));
      }
    }
    return sound;
  }

  /** A stretch of a step or side table; by default of the last step. */
  public Page page(
      Pipeline pipeline, @Nullable String step, GridView view, long offset, int limit) {
    boolean early = view.equals(GridView.PLAIN) && offset + limit <= EARLY;
    List<Object> key =
        List.of(pipeline.folder(), pipeline.yaml(), String.valueOf(step), view, early);
    try (SharedCache<Result>.Loan loan =
        results.borrow(key, () -> result(pipeline.uncancellable(), step, view, early))) {
      Result result = loan.item();
      int count = (int) Math.max(0, Math.min(limit, result.total() - offset));
      return new Page(result.columns(), result.total(), offset, result.pages().read(offset, count));
    }
  }

  private Result result(Pipeline pipeline, @Nullable String step, GridView view, boolean early) {
    PreviewSession draft = whole(pipeline);
    try {
      Table table = draft.session().lower(step);
      Source source = table.source();
      if (early && source != null && !source.parts().isEmpty() && source.rows() > SAMPLE) {
        draft.close();
        draft = new PreviewSession(pipeline, sources, rows -> EARLY);
        return new Result(
            draft,
            draft.columns(table),
            source.rows(),
            new RowPages(draft.session().show(step, null).file()));
      }
      Rows rows = draft.session().rowsOf(view.of(table, draft.session().lastStep().span()), null);
      return new Result(draft, draft.columns(table), rows.total(), new RowPages(rows.file()));
    } catch (RuntimeException e) {
      draft.close();
      throw e;
    }
  }

  /** As {@link Pipeline#why}. */
  public Explanation why(
      Pipeline pipeline, String step, Map<String, String> where, List<String> columns) {
    try (PreviewSession draft = whole(pipeline)) {
      return draft.session().why(step, where, columns);
    }
  }

  /** As {@link Pipeline#suggestKeys}. */
  public List<KeySuggestion> suggestKeys(Pipeline pipeline, String left, String right) {
    try (PreviewSession draft = whole(pipeline)) {
      return draft.session().suggestKeys(left, right);
    }
  }

  /** As {@link Pipeline#sql}. */
  public String sql(Pipeline pipeline) {
    try (PreviewSession draft = whole(pipeline)) {
      return draft.session().sql(null, DuckDbScript::new, queries -> queries);
    }
  }

  /** The tables or topics of one of the pipeline's connections. */
  public List<String> locations(Pipeline pipeline, String connection) {
    try (PreviewSession draft = whole(pipeline)) {
      return draft.session().locations(connection);
    }
  }

  /** Gives problems, such as those of a run, their steps and answers. */
  public List<EditorProblem> place(Pipeline pipeline, List<Problem> problems) {
    try (PreviewSession draft = whole(pipeline)) {
      faults(draft);
      return problems.stream().map(draft::placed).toList();
    } catch (TenonException e) {
      return problems.stream().map(EditorProblem::of).toList();
    }
  }

  /** After something has changed that no file's time shows. */
  public void forget() {
    results.close();
    sources.close();
  }

  private PreviewSession whole(Pipeline pipeline) {
    return new PreviewSession(pipeline, sources, rows -> rows);
  }

  private static List<EditorProblem> faults(PreviewSession draft) {
    try {
      draft.session().lowerAll();
      return List.of();
    } catch (TenonException e) {
      return e.problems().stream().map(draft::placed).toList();
    }
  }

  @Override
  public void close() {
    forget();
  }
}
