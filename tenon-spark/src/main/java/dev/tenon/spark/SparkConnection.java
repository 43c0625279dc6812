package dev.tenon.spark;

import dev.tenon.engine.Cluster;
import dev.tenon.engine.Workspace;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.spark.sql.connect.SparkSession;

/**
 * A run's session on the cluster. Every call that waits for the server goes through {@link #await},
 * which reports progress, obeys cancellation and notices a lost connection.
 */
public final class SparkConnection implements AutoCloseable {
  private static final long POLL_MILLIS = 100;
  private static final long BRIEF_SECONDS = 5;
  private static final Duration ASK_AFTER = Duration.ofSeconds(20);
  private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(2);

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "tenon-spark");
            thread.setDaemon(true);
            thread.setContextClassLoader(SparkConnection.class.getClassLoader());
            return thread;
          });

  private final Cluster.Address address;
  private final Workspace workspace;
  private final PooledSession pooled;
  private volatile boolean lost;

  /** The cluster refused or failed some work. The caller knows whether the user is at fault. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(Throwable cause) {
      super(cause.getMessage(), cause);
    }
  }

  public SparkConnection(Cluster.Address address, Workspace workspace) {
    this.address = address;
    this.workspace = workspace;
    pooled =
        PooledSession.takeIdle(address.server())
            .filter(SparkConnection::answers)
            .orElseGet(this::connect);
  }

  /** The server may have restarted, or dropped a session that was idle for long. */
  private static boolean answers(PooledSession idle) {
    return briefly(() -> idle.session().conf().get(SessionSettings.MARK));
  }

  private PooledSession connect() {
    PooledSession fresh;
    try {
      fresh = PooledSession.to(address.server());
    } catch (IllegalArgumentException e) {
      throw Problem.of(address + " is not the address of a Spark Connect server")
          .exception("it looks like sc://host:15002, or sc://host:443/;use_ssl=true;token=...");
    }
    try {
      return await(
          fresh,
          "connecting to " + address,
          () -> {
            SessionSettings.apply(fresh.session(), address);
            ClusterJars.jars(workspace).forEach(jar -> fresh.session().addArtifact(jar.toUri()));
            return fresh;
          },
          true);
    } catch (RuntimeException e) {
      fresh.close();
      throw e;
    }
  }

  /** For building datasets. Whatever asks the server belongs within {@link #await}. */
  public SparkSession session() {
    return pooled.session();
  }

  /**
   * Does work on the session, with progress, until the run is cancelled.
   *
   * @throws Failure if the cluster fails it, for a reason that is not the connection
   */
  public <T> T await(String activity, Supplier<T> work) {
    workspace.progress(activity, 0);
    return await(pooled, activity, work, true);
  }

  /** Does work that must be seen through even once the run is cancelled, such as tidying up. */
  public <T> T awaitRegardless(Supplier<T> work) {
    return await(pooled, "", work, false);
  }

  private <T> T await(PooledSession on, String activity, Supplier<T> work, boolean cancellable) {
    if (lost) {
      throw SparkFailures.lost(address);
    }
    on.monitor().restart();
    Future<T> result = THREADS.submit(work::get);
    Future<?> asked = null;
    try {
      while (true) {
        try {
          return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          if (cancellable) {
            workspace.progress(activity, on.monitor().done());
          }
        }
        // A broken network may close no socket, so a silent server is pinged, and in the end given
        // up.
        if (on.monitor().silence().compareTo(GIVE_UP_AFTER) > 0) {
          throw lose(on);
        } else if (on.monitor().silence().compareTo(ASK_AFTER) > 0
            && (asked == null || asked.isDone())) {
          asked = THREADS.submit(() -> on.session().conf().get(SessionSettings.MARK));
        }
      }
    } catch (InterruptedException e) {
      interrupt(on, result);
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (CancellationException e) {
      interrupt(on, result);
      throw e;
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      if (cause instanceof TenonException || cause instanceof CancellationException) {
        throw (RuntimeException) cause;
      }
      throw SparkFailures.isOfConnection(cause)
          ? lose(on)
          : SparkFailures.explained(new Failure(cause));
    }
  }

  private TenonException lose(PooledSession on) {
    lost = true;
    return on.monitor().hasEverAnswered()
        ? SparkFailures.lost(address)
        : SparkFailures.unreachable(address);
  }

  /** Interrupts repeatedly, since one interrupt does nothing if the work is between two jobs. */
  private static void interrupt(PooledSession on, Future<?> work) {
    briefly(
        () -> {
          while (!work.isDone()) {
            on.session().interruptAll();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
          }
        });
    work.cancel(true);
  }

  /**
   * Tries the work for a few seconds and ignores its failure. It is skipped once the connection is
   * lost.
   */
  void cleanUp(Runnable work) {
    if (!lost) {
      briefly(work);
    }
  }

  /** Whether the work succeeded within a few seconds. */
  static boolean briefly(Runnable work) {
    try {
      THREADS.submit(work).get(BRIEF_SECONDS, TimeUnit.SECONDS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }

  @Override
  public void close() {
    if (!lost) {
      pooled.release();
    }
  }
}
