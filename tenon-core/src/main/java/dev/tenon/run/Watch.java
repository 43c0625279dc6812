package dev.tenon.run;

import dev.tenon.watch.Watcher;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Pipelines that are being watched. {@link #close} lets the run under way finish, whereas the
 * cancellation in the settings abandons it; either ends the watch, and loses nothing.
 */
public final class Watch implements AutoCloseable {
  private static final long PAUSE_MILLISECONDS = 200;

  private final CountDownLatch stopping = new CountDownLatch(1);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final Watcher watcher;

  Watch(Watcher watcher, BooleanSupplier cancelled) {
    this.watcher = watcher;
    BooleanSupplier stop = () -> stopping.getCount() == 0 || cancelled.getAsBoolean();
    new Thread(() -> loop(stop), "tenon-watch").start();
  }

  private void loop(BooleanSupplier stop) {
    try {
      try (watcher) {
        while (!stop.getAsBoolean()) {
          boolean ran = watcher.look(ZonedDateTime.now(ZoneId.systemDefault()), stop);
          if (!ran && stopping.await(PAUSE_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            break;
          }
        }
      }
      ended.complete(true);
    } catch (CancellationException | InterruptedException e) {
      ended.complete(false);
    } catch (RuntimeException | Error e) {
      ended.completeExceptionally(e);
    }
  }

  /** How each stream is doing now, by its pipeline's file. Any thread may ask. */
  public Map<Path, Flow> flows() {
    Map<Path, Flow> flows = new TreeMap<>();
    watcher.progress().forEach((file, progress) -> flows.put(file, Flow.of(progress)));
    return flows;
  }

  public boolean isRunning() {
    return !ended.isDone();
  }

  /** Asks it to stop after the run under way, and does not wait. The listener may call this. */
  public void stop() {
    stopping.countDown();
  }

  /** Waits until it has stopped, and throws whatever the listener did. */
  public void await() {
    try {
      ended.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    stop();
    await();
  }
}
