package dev.tenon.spark.scalar.runtime;

/**
 * How a method's result is spelled for the SQL that calls it, since {@code reflect} gives only
 * text.
 *
 * <pre>
 * (empty)      a blank
 * 12.5         a number, a time or a boolean
 * =text        text, which may be empty
 * tenon:...    the run must stop, with this message and value
 * </pre>
 */
public final class Answers {
  public static final String STOP = "tenon:";

  static final String BLANK = "";

  private Answers() {}

  /** Text that may be empty goes behind a mark. */
  static String text(String text) {
    return "=" + text;
  }

  /** The SQL raises it, as Spark would hide a method's exception deep among others. */
  static String stop(String message, String value) {
    return STOP + message + '\u001f' + value + '\u001e';
  }
}
