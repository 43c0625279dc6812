package dev.tenon.cli;

import dev.tenon.ledger.Ledger;
import dev.tenon.problem.Wording;
import dev.tenon.run.Flow;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Prints the progress of streams: a line for each increment, and now and then the totals. */
final class FlowPrinter {
  private static final Duration BETWEEN_LEDGERS = Duration.ofSeconds(30);

  private final Console console;
  private final Consumer<Ledger> summariser;
  private final Map<Path, Instant> summarised = new HashMap<>();

  FlowPrinter(Console console, Consumer<Ledger> summariser) {
    this.console = console;
    this.summariser = summariser;
  }

  void tell(Path pipeline, String time, Flow flow) {
    String messages = Wording.count(flow.messages(), "message");
    String pace =
        Wording.number(Math.round(flow.rate())) + " a second, lag " + Wording.number(flow.lag());
    console.say(time + nameOf(pipeline) + ": " + messages + " so far, " + pace);
    flow.notices().forEach(notice -> console.say("  " + notice));
    Instant now = Instant.now();
    if (summarised.getOrDefault(pipeline, Instant.MIN).isBefore(now.minus(BETWEEN_LEDGERS))) {
      summarised.put(pipeline, now);
      sumUp(pipeline, flow);
    }
  }

  void sumUp(Path pipeline, Flow flow) {
    if (flow.increments() > 0) {
      console.say(
          "== " + nameOf(pipeline) + ", after " + Wording.count(flow.increments(), "increment"));
      summariser.accept(flow.total());
    }
  }

  static String nameOf(Path pipeline) {
    return Wording.printable(String.valueOf(pipeline.getFileName()));
  }
}
