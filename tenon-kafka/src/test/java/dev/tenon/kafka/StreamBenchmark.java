package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.run.Datasets;
import dev.tenon.run.Rows;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The measurements of scripts/benchmark-stream. */
public final class StreamBenchmark {
  private static final int USERS = 1_000_000;
  private static final int PARTITIONS = 4;
  private static final int PER_SECOND = 1000;
  private static final int REPORT_SECONDS = 60;

  private final String broker = System.getenv("KAFKA");
  private final Path pipeline;
  private final Datasets store;

  private StreamBenchmark(Path folder) {
    pipeline = folder.resolve("stream.yaml");
    store = Datasets.near(folder, RunSettings.defaults().withStore(folder.resolve(".tenon")));
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Files.write(
        folder.resolve("users.csv"),
        Stream.concat(
                Stream.of("user_id,name,plan,country"),
                IntStream.range(0, USERS)
                    .mapToObj(
                        user -> user + ",User " + user + ",plan-" + user % 5 + ",C" + user % 50))
            .toList());
    StreamBenchmark benchmark = new StreamBenchmark(folder);
    if (Integer.parseInt(arguments[2]) > 0) {
      benchmark.backlog(Integer.parseInt(arguments[2]));
    }
    if (Integer.parseInt(arguments[1]) > 0) {
      benchmark.steady(Integer.parseInt(arguments[1]));
    }
  }

  private static String event(int number) {
    return "{\"id\":"
        + number
        + ",\"user_id\":"
        + number * 7919L % USERS
        + ",\"time\":\""
        + Instant.ofEpochSecond(1_700_000_000L + number / PER_SECOND)
        + "\",\"page\":{\"path\":\"/item/"
        + number % 1000
        + "\"}}";
  }

  private void backlog(int events) throws IOException {
    TestTopic.create(broker, "backlog", PARTITIONS)
        .sendMany(events, PARTITIONS, StreamBenchmark::event);
    long began = System.nanoTime();
    try (WatchProcess watch = new WatchProcess(pipeline, broker)) {
      watch.awaitOutput("lag 0");
      double seconds = (System.nanoTime() - began) / 1e9;
      if (rows("backlog") != events) {
        throw new AssertionError(watch.output());
      }
      System.out.printf(
          "backlog: %,d events in %.1f s from launch, %,.0f a second; %.1f s of processor time; %d MB; load %.1f%n",
          events, seconds, events / seconds, watch.processorSeconds(), megabytes(watch), load());
    }
  }

  private void steady(int seconds) throws Exception {
    TestTopic topic = TestTopic.create(broker, "steady", PARTITIONS);
    int events = seconds * PER_SECOND;
    // The first event only shows that the watch is up.
    topic.send(event(events));
    TreeMap<Long, Long> seenAt = new TreeMap<>();
    try (WatchProcess watch =
        new WatchProcess(pipeline, broker, "--reset", "--param", "topic=steady")) {
      watch.awaitOutput("lag 0");
      long began = System.nanoTime();
      Thread feeder = new Thread(() -> feed(topic, events, began));
      feeder.setDaemon(true);
      feeder.start();
      System.out.println("second  increments  median ms  longest ms  memory MB  load");
      long reported = 0;
      Instant since = Instant.now();
      for (long rows = 0; rows <= events; Patience.pause(40)) {
        rows = rows("steady");
        long now = System.nanoTime() - began;
        seenAt.putIfAbsent(rows, now);
        if (now / 1_000_000_000 >= Math.min(reported + REPORT_SECONDS, seconds)
            && reported < seconds) {
          reported = Math.min(reported + REPORT_SECONDS, seconds);
          watch.awaitOutput("lag");
          report(reported, since, watch);
          since = Instant.now();
        }
      }
    }
    reportDelays(events, seenAt);
  }

  private static void feed(TestTopic topic, int events, long began) {
    try (KafkaProducer<String, String> producer = topic.producer(Map.of())) {
      for (int number = 0; number < events; number++) {
        while (System.nanoTime() - began < dueAt(number)) {
          Patience.pause(1);
        }
        var unused =
            producer.send(
                new ProducerRecord<>(topic.name(), number % PARTITIONS, null, event(number)));
      }
    }
  }

  private static long dueAt(long number) {
    return number * 1_000_000_000 / PER_SECOND;
  }

  private void report(long second, Instant since, WatchProcess watch) throws IOException {
    long[] times =
        store.runs(1000).stream()
            .filter(run -> run.started().isAfter(since))
            .mapToLong(run -> Duration.between(run.started(), run.finished()).toMillis())
            .sorted()
            .toArray();
    if (times.length > 0) {
      System.out.printf(
          "%6d %11d %10d %11d %10d %5.1f%n",
          second,
          times.length,
          times[times.length / 2],
          times[times.length - 1],
          megabytes(watch),
          load());
    }
  }

  /** From when an event was due to be sent, to when this process saw a version that holds it. */
  private void reportDelays(int events, NavigableMap<Long, Long> seenAt) {
    double[] delays = new double[events];
    try (Rows rows = store.show("benchmark/steady", null)) {
      List<List<String>> all = rows.head(events + 1);
      for (int row = 1; row <= events; row++) {
        delays[row - 1] =
            (seenAt.higherEntry((long) row).getValue() - dueAt(Long.parseLong(all.get(row).get(0))))
                / 1e9;
      }
    }
    Arrays.sort(delays);
    System.out.printf(
        "steady: %,d events; delay: median %.2f s, 99 in 100 within %.2f s, longest %.2f s%n",
        events, delays[events / 2], delays[(int) (events * 0.99)], delays[events - 1]);
  }

  private long rows(String topic) {
    return store.list().stream()
        .filter(version -> version.dataset().equals("benchmark/" + topic))
        .findFirst()
        .orElseThrow()
        .rows();
  }

  private static long megabytes(WatchProcess watch) throws IOException {
    Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(watch.pid())).start();
    return Long.parseLong(new String(ps.getInputStream().readAllBytes(), UTF_8).strip()) / 1024;
  }

  private static double load() {
    return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
  }
}
