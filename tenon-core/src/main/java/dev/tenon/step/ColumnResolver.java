package dev.tenon.step;

import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the column that a name in an expression means among some inputs, where it may be written
 * {@code Town} or {@code B2.Town}.
 *
 * @param firstWins whether a name that several inputs have means the first's, or is an error
 */
public record ColumnResolver(List<Input> inputs, boolean firstWins) {

  /** A column, and the index of its input. */
  public record Found(int input, TableColumn column) {}

  private record Candidate(int input, String column) {}

  public static ColumnResolver of(Input input) {
    return new ColumnResolver(List.of(input), true);
  }

  public boolean has(String name, boolean exactly) {
    return candidates(name).stream()
        .anyMatch(each -> inputs.get(each.input()).has(each.column(), exactly));
  }

  public Found find(String name, Span span) {
    List<Candidate> candidates = candidates(name);
    for (boolean exactly : List.of(true, false)) {
      List<Candidate> fitting =
          candidates.stream()
              .filter(each -> inputs.get(each.input()).has(each.column(), exactly))
              .toList();
      if (!fitting.isEmpty()) {
        boolean bare = fitting.get(0).column().equals(name);
        if (bare && !firstWins) {
          refuseShared(name, span);
        }
        return found(fitting.get(0), span);
      }
    }
    Candidate likeliest = candidates.get(0);
    if (!likeliest.column().equals(name)) {
      int start = Math.max(span.start(), span.end() - likeliest.column().length());
      return found(likeliest, new Span(span.document(), start, span.end()));
    }
    if (firstWins || inputs.size() == 1) {
      return found(likeliest, span);
    }
    throw span.problem("no input has a column " + Wording.quoted(name))
        .exception(
            Suggestions.nearest(name, qualifiedNames(inputs))
                .or(() -> nearestBare(name))
                .map(near -> "did you mean " + Wording.printable(near) + "?")
                .orElse("the columns are " + Wording.list(qualifiedNames(inputs))));
  }

  private Optional<String> nearestBare(String name) {
    return inputs.stream()
        .flatMap(
            input ->
                Suggestions.nearest(name, input.table().names().all())
                    .map(near -> input.name() + "." + near)
                    .stream())
        .findFirst();
  }

  private void refuseShared(String name, Span span) {
    List<String> owners =
        inputs.stream()
            .filter(input -> input.has(name, false))
            .map(input -> input.name() + "." + name)
            .toList();
    if (owners.size() > 1) {
      throw span.problem("several inputs have a column " + Wording.quoted(name))
          .exception("say whose, or give an order, as in coalesce(" + Wording.list(owners) + ")");
    }
  }

  private Found found(Candidate candidate, Span span) {
    return new Found(
        candidate.input(), inputs.get(candidate.input()).column(candidate.column(), span));
  }

  /** Qualified ones first, and among them those whose input is spelled exactly. */
  private List<Candidate> candidates(String name) {
    List<Candidate> candidates = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      Optional<String> column = inputs.get(input).unqualified(name);
      if (column.isPresent()) {
        int at = name.startsWith(inputs.get(input).name()) ? 0 : candidates.size();
        candidates.add(at, new Candidate(input, column.get()));
      }
    }
    for (int input = 0; input < inputs.size(); input++) {
      boolean ownName = inputs.size() == 1 && inputs.get(input).has(name, true);
      candidates.add(ownName ? 0 : candidates.size(), new Candidate(input, name));
    }
    return candidates;
  }

  private static List<String> qualifiedNames(List<Input> inputs) {
    return inputs.stream()
        .flatMap(
            input ->
                input.table().columns().stream().map(column -> input.name() + "." + column.name()))
        .toList();
  }
}
