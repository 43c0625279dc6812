package dev.tenon.spark.plan;

import dev.tenon.plan.Plan;

/**
 * Where a statement finds its inputs, and puts the rows that must be computed only once. A run
 * keeps them as Parquet, and a printed script as cached views.
 *
 * <p>Each method gives SQL that can stand after {@code FROM} in any later statement.
 */
public interface Checkpoints {

  /**
   * A relation with the source's cells as {@code c1}, {@code c2}... and each row's {@code position}
   * from 0.
   */
  String source(Plan.Scan scan);

  /**
   * Has the query run once, before any later statement. Every use of the result sees the same rows,
   * even if the query is not deterministic.
   */
  String materialize(String label, String query);

  /** Names the query without running it. Each use may run it again. */
  String define(String label, String query);

  /** Whether all tables are so small that one task should have them, which saves every shuffle. */
  boolean isSmall();
}
