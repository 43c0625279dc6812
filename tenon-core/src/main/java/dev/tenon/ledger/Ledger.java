package dev.tenon.ledger;

import java.util.List;

/**
 * What a run did with every row.
 *
 * @param name the pipeline's
 * @param steps each after its inputs
 * @param unread the new files that could not be read, and so are in no output
 */
public record Ledger(String name, List<StepAccount> steps, List<UnreadFile> unread) {

  /** The ledger of a run that left no file unread. */
  public Ledger(String name, List<StepAccount> steps) {
    this(name, steps, List.of());
  }

  /**
   * Finds a step's account.
   *
   * @throws IllegalArgumentException if the run had no such step
   */
  public StepAccount step(String step) {
    return steps.stream()
        .filter(account -> account.name().equals(step))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the run had no step " + step));
  }
}
