package dev.tenon.store;

import org.jspecify.annotations.Nullable;

/**
 * What the store remembers of one step.
 *
 * @param subject a hash of what it reads
 * @param options a hash of how
 * @param cursor a connector's progress, or the time up to which a lookup was flushed
 * @param kept whether the table holds its rows, and not only their columns
 */
public record StepState(
    Role role,
    String subject,
    String options,
    @Nullable String cursor,
    long rowsRead,
    boolean kept,
    StoredTable table) {

  public StepState keeping(StoredTable rows) {
    return new StepState(role, subject, options, cursor, rowsRead, true, rows);
  }

  /** Why the step is remembered. */
  public enum Role {
    STATIC("static"),
    INCREMENTAL("incremental"),
    WAITING("waiting");

    final String word;

    Role(String word) {
      this.word = word;
    }
  }
}
