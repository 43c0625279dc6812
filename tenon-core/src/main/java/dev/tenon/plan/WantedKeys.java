package dev.tenon.plan;

import java.util.List;

/**
 * Says that only those rows of a table are used that one of these keys matches.
 *
 * @param seeker the step that holds the keys
 * @param exact whether a key matches only its own spelling
 */
public record WantedKeys(String seeker, List<Part> parts, boolean exact) {

  /**
   * One column of the key.
   *
   * @param column the table's, as the user named it
   * @param source holds, in {@code sourceColumn}, at least the values that are sought
   */
  public record Part(String column, Source source, int sourceColumn) {}
}
