package dev.tenon.run;

import java.util.HashSet;
import java.util.Set;

/**
 * Why a pipeline is run.
 *
 * @param skipsFresh whether it is passed over if nothing has changed since its last run
 * @param restarted the datasets that a reset of several pipelines has started afresh so far
 */
record Occasion(Set<RunOption> options, boolean skipsFresh, Set<String> restarted) {

  static Occasion of(Set<RunOption> options, boolean skipsFresh) {
    return new Occasion(options, skipsFresh, new HashSet<>());
  }

  boolean has(RunOption option) {
    return options.contains(option);
  }
}
