package dev.tenon.incremental;

import dev.tenon.run.RunOption;
import java.util.HashSet;
import java.util.Set;

/**
 * Why a pipeline is run.
 *
 * @param skipsFresh whether it is passed over if nothing has changed since its last run
 * @param restarted the datasets that a reset of several pipelines has started afresh so far
 * @param lull whether its flush is only because a stream has fallen idle
 */
public record RunRequest(
    Set<RunOption> options, boolean skipsFresh, Set<String> restarted, boolean lull) {

  public static RunRequest ofLull() {
    return new RunRequest(Set.of(RunOption.FLUSH), false, new HashSet<>(), true);
  }

  public static RunRequest of(Set<RunOption> options, boolean skipsFresh) {
    return new RunRequest(options, skipsFresh, new HashSet<>(), false);
  }

  public boolean has(RunOption option) {
    return options.contains(option);
  }
}
