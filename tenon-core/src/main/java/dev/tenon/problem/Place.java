package dev.tenon.problem;

import org.jspecify.annotations.Nullable;

/**
 * Where something is.
 *
 * @param label as a user reads it: {@code p.yaml:14:36}, {@code a.csv:3} or {@code b.xlsx:Sales!C7}
 * @param excerpt the line to show under a message, for a place in a pipeline
 */
public record Place(String label, @Nullable Excerpt excerpt) {

  /** A line of a pipeline, and the stretch of it to point at. Both numbers count from 1. */
  public record Excerpt(int line, int column, int length, String text) {}

  public static Place of(String label) {
    return new Place(label, null);
  }

  @Override
  public String toString() {
    return label;
  }
}
