package dev.tenon.run;

import dev.tenon.ledger.Ledger;
import dev.tenon.watch.StreamProgress;
import java.util.List;

/**
 * How a stream is doing, since its watch began.
 *
 * @param messages that its committed increments have read, from all of its topics
 * @param rate messages a second, over about the last ten seconds
 * @param lag the offsets that were waiting when the last increment had been committed
 * @param total the running ledger: new rows are summed, and references and held rows are as they
 *     were last
 * @param notices what the last increment had to say of its topics, such as a new partition
 */
public record Flow(
    long increments, long messages, double rate, long lag, Ledger total, List<String> notices) {
  static Flow of(StreamProgress now) {
    return new Flow(
        now.increments(), now.messages(), now.rate(), now.lag(), now.total(), now.notices());
  }
}
