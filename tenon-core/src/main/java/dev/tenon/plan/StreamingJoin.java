package dev.tenon.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that a step does no more than append, to each row of one source, some cells of the one row
 * of another that it finds, with keys that can be compared as bytes. Columns are indexes.
 *
 * @param foldsCase whether keys that differ only in ASCII case would match
 * @param keepsUnmatched whether a row that finds nothing goes on, with blanks
 * @param reach for an as-of lookup, how much older than the row a reference row may be
 */
public record StreamingJoin(
    Side rows, Side reference, boolean foldsCase, boolean keepsUnmatched, @Nullable Long reach)
    implements FastPath {

  /**
   * One of the two sources.
   *
   * @param time for an as-of lookup, a date or timestamp column; the reach is in microseconds
   * @param carried the columns that go into the result
   */
  public record Side(
      Source source, List<Integer> keys, @Nullable Integer time, List<Integer> carried) {}
}
