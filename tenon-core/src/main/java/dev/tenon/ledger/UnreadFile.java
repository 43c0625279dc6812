package dev.tenon.ledger;

import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A new file that an incremental read could not take. It stays where it is, and each run tries it
 * again.
 *
 * @param path relative to the pipeline's folder
 * @param problem what is wrong with it, and what to do
 */
public record UnreadFile(String path, Problem problem) {

  /** What is wrong, with the place in the file if there is one. */
  public String reason() {
    Place place = problem.place();
    return (place == null ? "" : place + ": ") + problem.message();
  }

  /** The lines that the summary has for it. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(List.of(path + " is left unread: " + reason()));
    Optional.ofNullable(problem.hint())
        .ifPresent(hint -> hint.lines().forEach(line -> notes.add("  " + line)));
    return notes;
  }
}
