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

/** Takes the committed messages of an extent from the broker. */
record MessageFetcher(KafkaClients cluster, Topic topic, Workspace workspace) {
  static final Duration POLL = Duration.ofMillis(20);

  void fetch(OffsetRanges extent, MessageSpool spool) {
    if (extent.partitions().isEmpty()) {
      return;
    }
    try {
      cluster.call("read " + topic, () -> drain(extent, spool));
    } catch (RuntimeException e) {
      cluster.dropConsumer();
      throw e;
    }
  }

  /** Offsets have gaps, so it is the position that says when a partition is done. */
  private MessageSpool drain(OffsetRanges extent, MessageSpool spool) {
    KafkaConsumer<byte[], byte[]> consumer = cluster.consumer();
    Set<TopicPartition> open = new HashSet<>(extent.partitions());
    consumer.assign(open);
    consumer.resume(open);
    open.forEach(partition -> consumer.seek(partition, extent.from(partition)));
    long all = open.stream().mapToLong(each -> extent.until(each) - extent.from(each)).sum();
    long left = all;
    long advanced = System.nanoTime();
    while (!open.isEmpty()) {
      workspace.progress("fetching " + topic, 1 - (double) left / all);
      ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
      for (TopicPartition partition : polled.partitions()) {
        long until = extent.until(partition);
        for (ConsumerRecord<byte[], byte[]> each : polled.records(partition)) {
          if (each.offset() < until) {
            spool.add(
                new Message(
                    each.partition(), each.offset(), each.timestamp(), each.key(), each.value()));
          }
        }
      }
      List<TopicPartition> done =
          open.stream().filter(each -> consumer.position(each) >= extent.until(each)).toList();
      consumer.pause(done);
      done.forEach(open::remove);
      long now =
          open.stream().mapToLong(each -> extent.until(each) - consumer.position(each)).sum();
      if (now < left) {
        advanced = System.nanoTime();
      } else if (System.nanoTime() - advanced > cluster.patience().toNanos()) {
        throw cluster.silence("read " + topic);
      }
      left = now;
    }
    return spool;
  }
}
