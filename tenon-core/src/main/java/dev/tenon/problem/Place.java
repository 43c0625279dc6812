package dev.tenon.problem;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a problem is, in a pipeline or in its data.
 *
 * @param label as a user reads it: {@code p.yaml:14:36}, {@code a.csv:3} or {@code b.xlsx:Sales!C7}
 * @param excerpt the line to show under a message, for a place in a pipeline
 */
public record Place(String label, @Nullable Excerpt excerpt) implements Serializable {

  /** A line of a pipeline, and the part of it to point at. Both numbers count from 1. */
  public record Excerpt(int line, int column, int length, String text) implements Serializable {
    /** The part that is pointed at. */
    public String marked() {
      return text.substring(column - 1, Math.min(text.length(), column - 1 + length));
    }
  }

  public static Place of(String label) {
    return new Place(label, null);
  }

  @Override
  public String toString() {
    return label;
  }
}
