package dev.tenon.incremental;

import java.util.HashSet;
import java.util.Set;

/**
 * How a pipeline is to be run. The first four are the user's {@code RunOption}s.
 *
 * @param skipsFresh whether it is passed over if nothing has changed since its last run
 * @param restarted the datasets that a reset of several pipelines has started afresh so far
 * @param idleFlush whether it flushes held rows only because its stream has fallen idle
 */
public record RunRequest(
    boolean refresh,
    boolean reset,
    boolean flush,
    boolean fromNow,
    boolean skipsFresh,
    Set<String> restarted,
    boolean idleFlush) {
  public static RunRequest plain(boolean skipsFresh) {
    return new RunRequest(false, false, false, false, skipsFresh, new HashSet<>(), false);
  }

  public static RunRequest toFlushIdleStream() {
    return new RunRequest(false, false, true, false, false, new HashSet<>(), true);
  }

  /** Whether it carries on from the last run, with no option. */
  public boolean isPlain() {
    return !refresh && !reset && !flush && !fromNow;
  }
}
