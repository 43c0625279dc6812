package dev.tenon.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.connect.client.RetryPolicy;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import scala.Option;
import scala.concurrent.duration.FiniteDuration;

/**
 * A session on a server. One run uses it at a time, and it then waits for the next, since a new one
 * has to be sent Tenon's classes and compile them afresh.
 */
record PooledSession(String server, SparkSession session, ServerMonitor monitor) {
  /** With these waits, a connection that was working may be gone for about twenty seconds. */
  private static final int RETRIES = 8;

  private static final long FIRST_WAIT = 250;
  private static final long LONGEST_WAIT = 4000;

  private static final List<PooledSession> IDLE = new ArrayList<>();

  static {
    // Else the server would keep them for an hour.
    Runtime.getRuntime()
        .addShutdownHook(new Thread(PooledSession::closeAll, "tenon-spark-release"));
  }

  /** Nothing is sent yet. */
  static PooledSession to(String server) {
    ServerMonitor monitor = new ServerMonitor();
    RetryPolicy usual = RetryPolicy.defaultPolicy();
    RetryPolicy brief =
        new RetryPolicy(
            Option.<Object>apply(RETRIES),
            millis(FIRST_WAIT),
            Option.apply(millis(LONGEST_WAIT)),
            2,
            millis(0),
            millis(0),
            failure ->
                monitor.hasEverAnswered()
                    && (SparkFailures.isClosedChannel(failure)
                        || (Boolean) usual.canRetry().apply(failure)),
            "tenon",
            false,
            Option.empty());
    SparkConnectClient client =
        SparkConnectClient.builder()
            .userAgent("tenon")
            .connectionString(server)
            .retryPolicy(brief)
            .interceptor(monitor)
            .build();
    return new PooledSession(server, new SparkSession(client, new AtomicLong()), monitor);
  }

  static Optional<PooledSession> takeIdle(String server) {
    synchronized (IDLE) {
      Optional<PooledSession> pooled =
          IDLE.stream().filter(each -> each.server.equals(server)).findFirst();
      pooled.ifPresent(IDLE::remove);
      return pooled;
    }
  }

  void release() {
    synchronized (IDLE) {
      IDLE.add(this);
    }
  }

  /** Gives the server a moment to hear of it, but does not wait for one that is gone. */
  void close() {
    SparkConnection.briefly(session::close);
  }

  private static void closeAll() {
    synchronized (IDLE) {
      IDLE.forEach(PooledSession::close);
    }
  }

  private static FiniteDuration millis(long count) {
    return new FiniteDuration(count, TimeUnit.MILLISECONDS);
  }
}
