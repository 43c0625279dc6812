package dev.tenon.studio;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that the studio started, by pipeline. The store records only those that used it. */
final class RunHistory {
  static final int RECENT = 20;

  private final RecordFolder<Past> pipelines;

  /** A run that has ended. Its times are ISO instants. */
  record Run(String pipeline, String started, String time, boolean succeeded, String summary) {

    private boolean covers(Run other) {
      Instant end = Instant.parse(other.time);
      return pipeline.equals(other.pipeline)
          && !end.isBefore(Instant.parse(started).truncatedTo(ChronoUnit.MILLIS))
          && !end.isAfter(Instant.parse(time));
    }
  }

  /**
   * One pipeline's runs, newest first.
   *
   * @param outcome of its last job, until that is dismissed
   */
  record Past(List<Run> runs, RunJob.@Nullable State outcome) {}

  RunHistory(StudioFolder folder) {
    pipelines = new RecordFolder<>(folder, "runs", Past.class);
  }

  synchronized void add(Run run) throws IOException {
    Stream<Run> runs = Stream.concat(Stream.of(run), runsOf(run.pipeline()).stream());
    pipelines.put(run.pipeline(), new Past(runs.limit(RECENT).toList(), null));
  }

  synchronized void setOutcome(String pipeline, RunJob.@Nullable State outcome) throws IOException {
    pipelines.put(pipeline, new Past(runsOf(pipeline), outcome));
  }

  Optional<RunJob.State> outcome(String pipeline) {
    return pipelines.get(pipeline).map(Past::outcome);
  }

  private List<Run> runsOf(String pipeline) {
    return pipelines.get(pipeline).map(Past::runs).orElse(List.of());
  }

  /** Its own runs and those that the store recorded, each once and newest first. */
  List<Run> recent(List<Run> stored) throws IOException {
    List<Run> own = pipelines.all().stream().flatMap(past -> past.runs().stream()).toList();
    Stream<Run> others =
        stored.stream().filter(run -> own.stream().noneMatch(it -> it.covers(run)));
    return Stream.concat(own.stream(), others)
        .sorted(Comparator.comparing((Run run) -> Instant.parse(run.time())).reversed())
        .limit(RECENT)
        .toList();
  }
}
