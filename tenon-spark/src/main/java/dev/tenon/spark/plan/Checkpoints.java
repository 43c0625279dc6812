package dev.tenon.spark.plan;

import dev.tenon.plan.Plan;

/** Where a statement's inputs are, and where rows are put that must be worked out just once. */
public interface Checkpoints {

  /**
   * A relation with the source's cells as {@code c1}, {@code c2}... and each row's {@code position}
   * from 0.
   */
  String source(Plan.Scan scan);

  /** Runs the query, or has it run, before all that follows. Gives a relation of its rows. */
  String settle(String label, String query);

  /** Gives a relation that stands for the query. */
  String define(String label, String query);

  /** Whether all tables are so small that one task should have them, which saves every shuffle. */
  boolean isSmall();
}
