package dev.tenon.kafka;

import dev.tenon.engine.Workspace;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Copies the committed messages of some {@link OffsetRanges} from the broker into a spool. */
record MessageFetcher(KafkaClients clients, Topic topic, Workspace workspace) {
  static final Duration POLL = Duration.ofMillis(20);

  void fetch(OffsetRanges ranges, MessageSpool spool, OffsetGaps gaps) {
    if (ranges.partitions().isEmpty()) {
      return;
    }
    try {
      clients.call("read " + topic, () -> drain(ranges, spool, gaps));
    } catch (RuntimeException e) {
      clients.dropConsumer();
      throw e;
    }
  }

  /** Offsets have gaps, so it is the position that says when a partition is done. */
  private MessageSpool drain(OffsetRanges ranges, MessageSpool spool, OffsetGaps gaps) {
    KafkaConsumer<byte[], byte[]> consumer = clients.consumer();
    Set<TopicPartition> open = new HashSet<>(ranges.partitions());
    consumer.assign(open);
    consumer.resume(open);
    open.forEach(partition -> consumer.seek(partition, ranges.from(partition)));
    long all = open.stream().mapToLong(each -> ranges.until(each) - ranges.from(each)).sum();
    long left = all;
    long advanced = System.nanoTime();
    while (!open.isEmpty()) {
      workspace.progress("fetching " + topic, 1 - (double) left / all);
      ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
      for (TopicPartition partition : polled.partitions()) {
        long until = ranges.until(partition);
        for (ConsumerRecord<byte[], byte[]> each : polled.records(partition)) {
          if (each.offset() < until) {
            spool.add(Message.of(each));
            gaps.add(partition, each.offset(), each.timestamp());
          }
        }
      }
      List<TopicPartition> done =
          open.stream().filter(each -> consumer.position(each) >= ranges.until(each)).toList();
      consumer.pause(done);
      done.forEach(open::remove);
      long now =
          open.stream().mapToLong(each -> ranges.until(each) - consumer.position(each)).sum();
      if (now < left) {
        advanced = System.nanoTime();
      } else if (System.nanoTime() - advanced > clients.timeout().toNanos()) {
        throw clients.timedOut("read " + topic);
      }
      left = now;
    }
    return spool;
  }
}
