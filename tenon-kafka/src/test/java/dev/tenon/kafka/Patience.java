package dev.tenon.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits for what another thread or process does. The limit only keeps a failure from hanging. */
final class Patience {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private Patience() {}

  static void until(BooleanSupplier done) {
    Instant end = Instant.now().plus(LIMIT);
    while (!done.getAsBoolean()) {
      if (Instant.now().isAfter(end)) {
        throw new AssertionError("it never happened");
      }
      pause(10);
    }
  }

  static void pause(long milliseconds) {
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
