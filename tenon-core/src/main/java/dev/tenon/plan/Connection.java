package dev.tenon.plan;

import dev.tenon.problem.Place;
import java.util.Map;

/**
 * An entry of {@code connections:}, with its parameters filled in. Any value may be a secret.
 *
 * @param place of its name
 */
public record Connection(String name, Map<String, String> settings, Place place) {
  @Override
  public String toString() {
    return name;
  }
}
