package dev.tenon.watch;

import dev.tenon.execute.PipelineRunner;
import dev.tenon.ledger.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds up one stream's increments, and says when the next is due. Any thread may read its progress.
 */
final class StreamMeter {
  private static final Duration WINDOW = Duration.ofSeconds(10);

  /** Each increment is a version and a file, so a stream that keeps up makes no more than this. */
  private static final Duration PACE = Duration.ofMillis(400);

  private static final Duration RETRY = Duration.ofSeconds(5);

  private final Deque<Span> recent = new ArrayDeque<>();
  private StreamProgress progress =
      new StreamProgress(0, 0, 0, 0, new Ledger("", List.of()), List.of());
  private Instant lastEvent;
  private Instant restsUntil = Instant.MIN;
  private @Nullable Instant releasesAt;

  private record Span(Instant start, Instant end, long messages) {}

  StreamMeter(Instant now) {
    lastEvent = now;
  }

  synchronized void add(
      PipelineRunner.Result result, IncrementResult increment, Instant start, Instant end) {
    Span last = recent.peekLast();
    boolean follows = last != null && last.end().isAfter(start.minus(WINDOW));
    if (!result.idle()) {
      recent.add(new Span(last != null && follows ? last.end() : start, end, increment.messages()));
    }
    recent.removeIf(span -> span.end().isBefore(end.minus(WINDOW)));
    lastEvent = increment.events() > 0 ? end : lastEvent;
    Duration holding = increment.holding();
    releasesAt = holding == null ? null : lastEvent.plus(holding);
    restsUntil =
        increment.lag() > increment.messages() && !result.idle() ? Instant.MIN : start.plus(PACE);
    progress =
        new StreamProgress(
            progress.increments() + (result.idle() ? 0 : 1),
            progress.messages() + increment.messages(),
            0,
            increment.lag(),
            result.idle()
                ? progress.total()
                : RunningLedger.add(progress.total(), result.ledger(), increment.summed()),
            increment.notices());
  }

  /** New messages keep coming, and must not each bring the same failure again. */
  synchronized void failed(Instant now) {
    restsUntil = now.plus(RETRY);
  }

  synchronized boolean isResting(Instant now) {
    return now.isBefore(restsUntil);
  }

  /** Whether rows are held, and no event has come for as long as they wait. */
  synchronized boolean isIdleWithHeldRows(Instant now) {
    return releasesAt != null && !now.isBefore(releasesAt);
  }

  synchronized StreamProgress progress(Instant now) {
    List<Span> spans =
        recent.stream().filter(span -> span.end().isAfter(now.minus(WINDOW))).toList();
    double rate =
        spans.isEmpty()
            ? 0
            : spans.stream().mapToLong(Span::messages).sum()
                * 1000.0
                / Math.max(1, Duration.between(spans.get(0).start(), now).toMillis());
    return new StreamProgress(
        progress.increments(),
        progress.messages(),
        rate,
        progress.lag(),
        progress.total(),
        progress.notices());
  }
}
