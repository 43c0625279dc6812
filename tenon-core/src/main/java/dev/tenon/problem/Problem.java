package dev.tenon.problem;

import org.jspecify.annotations.Nullable;

/** A fault in a pipeline or its data: where it is, what it is, and what to do. */
public record Problem(@Nullable Place place, String message, @Nullable String hint) {

  public static Problem of(String message) {
    return new Problem(null, message, null);
  }

  public static Problem at(Place place, String message) {
    return new Problem(place, message, null);
  }

  public Problem withHint(@Nullable String whatToDo) {
    return new Problem(place, message, whatToDo);
  }

  /** Gives a problem that has no place the one given. */
  public Problem orAt(Place fallback) {
    return place == null ? new Problem(fallback, message, hint) : this;
  }

  public TenonException exception() {
    return new TenonException(this);
  }

  /** The problem as a terminal shows it, with the pipeline's line and a marker under the fault. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(place == null ? "" : place + ": ").append(message);
    if (place != null && place.excerpt() != null) {
      Place.Excerpt excerpt = place.excerpt();
      String number = "   " + excerpt.line();
      text.append('\n').append(number).append(" | ").append(excerpt.text());
      text.append('\n').append(" ".repeat(number.length())).append(" | ");
      text.append(" ".repeat(excerpt.column() - 1)).append("^".repeat(excerpt.length()));
    }
    if (hint != null) {
      hint.lines().forEach(line -> text.append("\n  ").append(line));
    }
    return text.toString();
  }
}
