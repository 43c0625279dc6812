package dev.tenon.plan;

/** How steps reach the tables that they read. */
public interface Sources {

  /**
   * Reads the table through once.
   *
   * @throws dev.tenon.problem.TenonException where a problem has no place, the step's is used
   */
  Source open(ReadOptions options);
}
