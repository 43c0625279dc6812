package dev.tenon.spark;

import dev.tenon.engine.Cluster;
import dev.tenon.engine.Engine;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells what a failure on the cluster means for the user. */
final class SparkFailures {
  private static final Pattern STOP = Pattern.compile("tenon:([^\u001f]*)\u001f([^\u001e]*)\u001e");
  private static final Pattern OF_CONNECTION =
      Pattern.compile(
          "^(\\[[A-Z_.]+\\] )?([\\w.]+: )?(UNAVAILABLE|UNAUTHENTICATED|UNIMPLEMENTED|DEADLINE_EXCEEDED|CANCELLED)\\b"
              + "|INVALID_HANDLE\\.|INVALID_CURSOR\\.|SparkContext (was|has been) shut ?down");
  private static final Pattern OF_CLUSTER =
      Pattern.compile(
          "OutOfMemoryError|UNABLE_TO_ACQUIRE_MEMORY|No space left on device|ExecutorLostFailure"
              + "|FetchFailedException|Master removed our application");

  private SparkFailures() {}

  /** A socket that closes under a call is not reported as the server being unavailable. */
  static boolean isClosedChannel(Throwable failure) {
    return messages(failure).anyMatch(message -> message.endsWith("UNKNOWN: channel closed"));
  }

  static boolean isOfConnection(Throwable failure) {
    return (isClosedChannel(failure)
            || messages(failure).anyMatch(message -> OF_CONNECTION.matcher(message).find()))
        && messages(failure).noneMatch(message -> STOP.matcher(message).find());
  }

  /** The user's problem if it is one, and else the failure itself. */
  static RuntimeException explained(SparkConnection.Failure failure) {
    for (String message : messages(failure).toList()) {
      Matcher stop = STOP.matcher(message);
      if (stop.find()) {
        return Engine.stopped(stop.group(1), stop.group(2));
      }
    }
    return messages(failure)
        .map(OF_CLUSTER::matcher)
        .filter(Matcher::find)
        .findFirst()
        .<RuntimeException>map(
            found ->
                Problem.of("the cluster could not finish the run: " + found.group())
                    .exception("look at its logs; its executors may need more memory or disk"))
        .orElse(failure);
  }

  static TenonException unreachable(Cluster.Address address) {
    return Problem.of("cannot reach a Spark Connect server at " + address)
        .exception("check the address, any token and that the server runs; or use --engine duckdb");
  }

  static TenonException lost(Cluster.Address address) {
    return Problem.of("the connection to " + address + " was lost")
        .exception("run again once the cluster is back");
  }

  private static Stream<String> messages(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .map(each -> String.valueOf(each.getMessage()));
  }
}
