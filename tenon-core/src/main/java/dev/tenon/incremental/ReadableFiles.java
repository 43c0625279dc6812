package dev.tenon.incremental;

import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.store.Inbox;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnDifferences;
import dev.tenon.value.Names;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Opens the new files of an inbox, and leaves out each that is at fault by itself: it cannot be
 * read, or its columns are not those of the others.
 *
 * <pre>
 * a.csv b.csv c.csv   together: fails
 * a.csv               alone: id, n
 * b.csv               alone: a quote is never closed   left where it is
 * c.csv               alone: id, n
 * a.csv c.csv         together: the increment
 * </pre>
 *
 * <p>Files that are sound alone and contradict each other still stop the run, since nothing says
 * which is wrong.
 *
 * @param together opens files as one increment
 * @param alone opens a file with no regard to earlier runs
 * @param needsSameColumns false if gaps may be left blank
 * @param expected the columns of earlier runs; none if they are not known, or need not be kept to
 */
record ReadableFiles(
    Inbox inbox,
    Function<Set<Path>, Source> together,
    Function<Path, Source> alone,
    boolean needsSameColumns,
    List<Column> expected) {

  /** Gives nothing if no new file is readable. */
  Optional<Source> open() {
    if (inbox.newFiles().isEmpty()) {
      return Optional.empty();
    }
    Optional<Source> all =
        new Problems()
            .attempt(() -> together.apply(inbox.newFiles()))
            .filter(
                source ->
                    expected.isEmpty()
                        || misfit("", names(source.columns()), names(expected)).isEmpty());
    if (all.isPresent()) {
      return all;
    }
    Map<Path, List<String>> columns = new LinkedHashMap<>();
    for (Path file : List.copyOf(inbox.newFiles())) {
      Problems problems = new Problems();
      problems
          .attempt(() -> alone.apply(file))
          .ifPresent(source -> columns.put(file, names(source.columns())));
      problems.all().stream().findFirst().ifPresent(problem -> inbox.leave(file, problem));
    }
    List<String> usual = expected.isEmpty() ? ofMost(columns.values()) : names(expected);
    if (!usual.isEmpty()) {
      columns.forEach(
          (file, own) ->
              misfit(inbox.name(file), own, usual)
                  .ifPresent(problem -> inbox.leave(file, problem)));
    }
    return inbox.newFiles().isEmpty()
        ? Optional.empty()
        : Optional.of(together.apply(inbox.newFiles()));
  }

  private Optional<Problem> misfit(String file, List<String> own, List<String> usual) {
    int[] partners = new Names(usual).lineUp(own);
    List<String> spelledAlike =
        IntStream.range(0, own.size())
            .mapToObj(at -> partners[at] < 0 ? own.get(at) : usual.get(partners[at]))
            .toList();
    ColumnDifferences differences =
        new ColumnDifferences(List.of("the usual file", file), List.of(usual, spelledAlike));
    return needsSameColumns && differences.exist()
        ? Optional.of(
            differences.withFixes(
                Problem.of("the columns differ: " + differences.describe()), null))
        : Optional.empty();
  }

  /** The columns that more than half of the files have, or none. */
  private static List<String> ofMost(Collection<List<String>> files) {
    return files.stream()
        .collect(Collectors.groupingBy(own -> own.stream().map(Names::fold).sorted().toList()))
        .values()
        .stream()
        .filter(alike -> 2 * alike.size() > files.size())
        .map(alike -> alike.get(0))
        .findFirst()
        .orElse(List.of());
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
