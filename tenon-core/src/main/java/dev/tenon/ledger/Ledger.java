package dev.tenon.ledger;

import java.util.List;

/**
 * What a run did with every row.
 *
 * @param name the pipeline's
 * @param steps each after its inputs
 */
public record Ledger(String name, List<StepAccount> steps) {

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
