package dev.tenon.watch;

import dev.tenon.connector.WatchResources;
import dev.tenon.execute.PipelineRun;
import dev.tenon.execute.Session;
import dev.tenon.incremental.RunRequest;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Flow;
import dev.tenon.run.Outcome;
import dev.tenon.run.Pipelines;
import dev.tenon.run.RunOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks at some pipelines, and runs those that have reason to. */
public final class Watcher implements AutoCloseable {
  /** A failure may be passing, as when a database is down. */
  private static final Duration RETRY = Duration.ofMinutes(1);

  /**
   * A pipeline at its last run.
   *
   * @param sources its text and sources, before it
   * @param own the sources that it writes to, after it
   * @param again whether it left something to do
   */
  private record Seen(
      String sources, String own, ZonedDateTime time, boolean failed, boolean again) {}

  private final Pipelines pipelines;
  private final Consumer<Outcome> listener;
  private final RunRequest first;
  private final Map<Path, List<Problem>> told = new HashMap<>();
  private final Map<Path, Seen> seen = new HashMap<>();
  private final Set<Path> begun = new HashSet<>();
  private final Map<Path, WatchResources> standbys = new HashMap<>();
  private final Map<Path, StreamMeter> meters = new ConcurrentHashMap<>();

  public Watcher(Pipelines pipelines, Set<RunOption> options, Consumer<Outcome> listener) {
    this.pipelines = pipelines;
    this.listener = listener;
    first = RunRequest.of(options, pipelines.isFolder());
  }

  /** Gives whether any ran. It begins no run once it is told to stop. */
  public boolean look(ZonedDateTime now, BooleanSupplier stop) {
    boolean ran = false;
    Set<Path> unsound = new HashSet<>();
    for (WatchedPipeline member : pipelines.members()) {
      boolean blocked = member.suppliers().stream().anyMatch(unsound::contains);
      if (!blocked && !stop.getAsBoolean()) {
        ran |= look(member, now);
      }
      Seen last = seen.get(member.file());
      if (blocked || last == null || last.failed()) {
        unsound.add(member.file());
      }
    }
    return ran;
  }

  private boolean look(WatchedPipeline member, ZonedDateTime now) {
    Seen last = seen.get(member.file());
    String sources = "";
    Outcome outcome;
    boolean again = false;
    Instant start = now.toInstant();
    StreamMeter meter = meters.get(member.file());
    if (meter != null && meter.isResting(start)) {
      return false;
    }
    boolean lull = meter != null && meter.isInLull(start);
    try (Session session =
        member.openInWatch(standbys.computeIfAbsent(member.file(), file -> new WatchResources()))) {
      meter =
          meters.compute(
              member.file(),
              (file, known) ->
                  !session.isStream()
                      ? null
                      : Objects.requireNonNullElse(known, new StreamMeter(start)));
      sources = session.text() + session.freshness().glance(false);
      boolean scheduled =
          last != null
              && new Problems()
                  .attempt(session::schedule)
                  .flatMap(Function.identity())
                  .filter(times -> times.isDue(last.time(), now))
                  .isPresent();
      if (!scheduled
          && !lull
          && !hasChanged(last, sources, session.freshness().glance(true), now)) {
        return false;
      } else if (!session.filesAreComplete()) {
        return false;
      }
      RunRequest occasion =
          begun.contains(member.file())
              ? lull
                  ? RunRequest.ofLull()
                  : RunRequest.of(Set.of(), pipelines.isFolder() && !scheduled)
              : first;
      PipelineRun.Result result = session.run(List.of(), occasion);
      begun.add(member.file());
      again = result.leftFiles();
      outcome = Pipelines.outcomeOf(member, result);
      if (meter != null) {
        IncrementResult tick = session.tick(result);
        // A batch of aborted messages gives no row, and yet gets on.
        again |= tick.lag() > 0 && (!result.idle() || tick.lag() != meter.flow(start).lag());
        meter.add(result, tick, start, Instant.now());
        outcome =
            new Outcome(
                member.file(),
                outcome.status(),
                result.ledger(),
                List.of(),
                meter.flow(Instant.now()));
      }
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      if (sources.isEmpty()) {
        sources = String.valueOf(e.getMessage());
        if (last != null && last.sources().equals(sources)) {
          return false;
        }
      }
      outcome = new Outcome(member.file(), Outcome.Status.FAILED, null, problemsOf(e));
      if (meter != null) {
        meter.failed(Instant.now());
        again = true;
      }
    }
    seen.put(member.file(), new Seen(sources, ownSources(member), now, !outcome.isSound(), again));
    boolean repeated = outcome.problems().equals(told.put(member.file(), outcome.problems()));
    if (meter != null && repeated && !outcome.isSound()) {
      return false;
    } else if (last == null || last.failed() || outcome.status() != Outcome.Status.FRESH) {
      listener.accept(outcome);
    }
    return outcome.status() == Outcome.Status.RAN;
  }

  public Map<Path, Flow> flows() {
    Map<Path, Flow> flows = new TreeMap<>();
    meters.forEach((file, meter) -> flows.put(file, meter.flow(Instant.now())));
    return flows;
  }

  @Override
  public void close() {
    standbys.values().forEach(WatchResources::close);
  }

  private static boolean hasChanged(
      @Nullable Seen last, String sources, String own, ZonedDateTime now) {
    return last == null
        || last.again()
        || !last.sources().equals(sources)
        || !last.own().equals(own)
        || (last.failed() && !now.isBefore(last.time().plus(RETRY)));
  }

  private static String ownSources(WatchedPipeline member) {
    try (Session session = member.open()) {
      return session.freshness().glance(true);
    } catch (TenonException e) {
      return "";
    }
  }

  private static List<Problem> problemsOf(RuntimeException failure) {
    return failure instanceof TenonException fault
        ? fault.problems()
        : List.of(
            Problem.of("a defect in Tenon: " + failure.toString().lines().findFirst().orElse(""))
                .withHint(
                    "please report it, with what a run with --debug and without --watch prints"));
  }
}
