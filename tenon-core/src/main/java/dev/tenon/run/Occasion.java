package dev.tenon.run;

import java.util.HashSet;
import java.util.Set;

/**
 * Why a pipeline is run.
 *
 * @param skipsFresh whether it is passed over if nothing has changed since its last run
 * @param restarted the datasets that a reset of several pipelines has started afresh so far
 * @param lull whether its flush is only because a stream has fallen idle
 */
record Occasion(Set<RunOption> options, boolean skipsFresh, Set<String> restarted, boolean lull) {

  static Occasion ofLull() {
    return new Occasion(Set.of(RunOption.FLUSH), false, new HashSet<>(), true);
  }

  static Occasion of(Set<RunOption> options, boolean skipsFresh) {
    return new Occasion(options, skipsFresh, new HashSet<>(), false);
  }

  boolean has(RunOption option) {
    return options.contains(option);
  }
}
