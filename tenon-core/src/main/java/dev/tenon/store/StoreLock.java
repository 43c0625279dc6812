package dev.tenon.store;

import dev.tenon.format.grid.FileProblems;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A lock on a file, among threads and processes alike. The system frees it if its process dies. */
final class StoreLock implements AutoCloseable {
  private static final int RETRY_MILLISECONDS = 15;

  /** A process holds one channel for each file, as closing any would free all its locks on it. */
  private static final Map<Path, StoreLock> HELD = new HashMap<>();

  private final Path file;
  private final FileChannel channel;
  private final boolean shared;
  private int holders = 1;

  private StoreLock(Path file, FileChannel channel, boolean shared) {
    this.file = file;
    this.channel = channel;
    this.shared = shared;
  }

  /**
   * Waits for the lock.
   *
   * @param file a real path
   * @param waiting is called meanwhile, and may throw to give up
   */
  static StoreLock take(Path file, boolean shared, Runnable waiting) {
    while (true) {
      try {
        StoreLock lock = attempt(file, shared);
        if (lock != null) {
          return lock;
        }
        waiting.run();
        Thread.sleep(RETRY_MILLISECONDS);
      } catch (IOException e) {
        throw FileProblems.cannotWrite(file.toString(), e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }

  /** Takes the lock exclusively, unless others hold it for longer than the patience lasts. */
  static Optional<StoreLock> tryTake(Path file, Duration patience) {
    long start = System.nanoTime();
    try {
      return Optional.of(
          take(
              file,
              false,
              () -> {
                if (System.nanoTime() - start >= patience.toNanos()) {
                  throw new CancellationException();
                }
              }));
    } catch (CancellationException e) {
      return Optional.empty();
    }
  }

  private static @Nullable StoreLock attempt(Path file, boolean shared) throws IOException {
    synchronized (HELD) {
      StoreLock lock = HELD.get(file);
      if (lock != null) {
        if (!shared || !lock.shared) {
          return null;
        }
        lock.holders++;
        return lock;
      }
      if (!Files.exists(file)) {
        Files.createDirectories(file.resolveSibling(".").normalize());
        Files.write(file, new byte[0]);
      }
      // A store that may only be read can still be shared.
      FileChannel channel =
          FileChannel.open(file, shared ? StandardOpenOption.READ : StandardOpenOption.WRITE);
      try {
        if (channel.tryLock(0, Long.MAX_VALUE, shared) != null) {
          lock = new StoreLock(file, channel, shared);
          HELD.put(file, lock);
        }
        return lock;
      } finally {
        if (lock == null) {
          channel.close();
        }
      }
    }
  }

  @Override
  public void close() {
    synchronized (HELD) {
      if (--holders == 0) {
        HELD.remove(file);
        try {
          channel.close();
        } catch (IOException e) {
          throw FileProblems.cannotWrite(file.toString(), e);
        }
      }
    }
  }
}
