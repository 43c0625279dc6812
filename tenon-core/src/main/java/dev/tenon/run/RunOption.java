package dev.tenon.run;

import dev.tenon.incremental.RunRequest;
import java.util.HashSet;
import java.util.Set;

/** Ways in which one run departs from what earlier runs have left. */
public enum RunOption {
  /** Reads static sources again. */
  REFRESH,
  /** Reads all input again, archives too, and rebuilds what the pipeline added it to; or stops. */
  RESET,
  /** Lets go the rows that lookups hold back. */
  FLUSH,
  /** Lets a change hold for the new rows only, where it would stop the run for the earlier ones. */
  FROM_NOW;

  static RunRequest request(Set<RunOption> options, boolean skipsFresh) {
    return new RunRequest(
        options.contains(REFRESH),
        options.contains(RESET),
        options.contains(FLUSH),
        options.contains(FROM_NOW),
        skipsFresh,
        new HashSet<>(),
        false);
  }
}
