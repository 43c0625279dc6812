package dev.tenon.kafka;

import dev.tenon.connector.TopicConnector;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/** One transaction. Its receipt is where its last message lies, which shows only if it commits. */
final class KafkaTransaction implements TopicConnector.Transaction {
  private final KafkaClients cluster;
  private final Topic topic;
  private final String sender;
  private @Nullable KafkaProducer<byte[], byte[]> open;
  private String receipt = "";

  KafkaTransaction(KafkaClients cluster, Topic topic, String sender) {
    this.cluster = cluster;
    this.topic = topic;
    this.sender = sender;
  }

  void send(Path messages) {
    if (cluster.find(topic).isEmpty()) {
      cluster.call("create " + topic, this::create);
    }
    RecordMetadata last = cluster.call("write " + topic, () -> sendAll(messages));
    receipt = last.partition() + " " + last.offset() + " " + cluster.layout(topic).id();
  }

  private boolean create() throws ExecutionException, InterruptedException {
    try {
      NewTopic wanted = new NewTopic(topic.name(), Optional.empty(), Optional.empty());
      cluster.admin().createTopics(List.of(wanted)).all().get();
      return true;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TopicExistsException) {
        return false;
      }
      throw e;
    }
  }

  private RecordMetadata sendAll(Path messages) throws ExecutionException, InterruptedException {
    KafkaProducer<byte[], byte[]> producer = cluster.producer(sender);
    open = producer;
    producer.beginTransaction();
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    Future<RecordMetadata> last = null;
    try (BufferedReader lines = Files.newBufferedReader(messages)) {
      for (String line; failure.get() == null && (line = lines.readLine()) != null; ) {
        last =
            producer.send(
                TopicWriting.messageOf(topic, line),
                (sent, fault) -> failure.compareAndSet(null, fault));
      }
    } catch (IOException e) {
      throw FileProblems.cannotRead(messages.toString(), e);
    }
    producer.flush();
    if (failure.get() != null) {
      throw new ExecutionException(failure.get());
    }
    return Objects.requireNonNull(last).get();
  }

  @Override
  public String receipt() {
    return receipt;
  }

  @Override
  public void commit() {
    cluster.call(
        "write " + topic,
        () -> {
          Objects.requireNonNull(open).commitTransaction();
          return true;
        });
    open = null;
  }

  /** Left open, it would hold up the topic's readers until it timed out. */
  void abortIfOpen() {
    if (open == null) {
      return;
    }
    try {
      open.abortTransaction();
    } catch (KafkaException | IllegalStateException e) {
      // The sender's next producer ends it, or else its time limit does.
    } finally {
      cluster.dropProducer(sender);
    }
  }

  /** Empty if the message is no longer there to look for. */
  Optional<Boolean> wasCommitted(String earlier) {
    cluster.dropProducer(sender);
    cluster.call("write " + topic, () -> cluster.producer(sender));
    String[] words = earlier.split(" ", -1);
    int partition = Integer.parseInt(words[0]);
    long offset = Long.parseLong(words[1]);
    KafkaClients.Layout layout =
        cluster.find(topic).filter(found -> found.id().equals(words[2])).orElse(null);
    if (layout == null
        || cluster.offsets(topic, layout, OffsetSpec.earliest())[partition] > offset) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          cluster.call(
              "read " + topic, () -> shows(new TopicPartition(topic.name(), partition), offset)));
    } finally {
      cluster.dropConsumer();
    }
  }

  private boolean shows(TopicPartition partition, long offset) {
    cluster.dropConsumer();
    KafkaConsumer<byte[], byte[]> consumer = cluster.consumer();
    consumer.assign(List.of(partition));
    consumer.seek(partition, offset);
    long began = System.nanoTime();
    while (consumer.position(partition) <= offset) {
      List<ConsumerRecord<byte[], byte[]>> found =
          consumer.poll(MessageFetcher.POLL).records(partition);
      if (!found.isEmpty()) {
        return found.get(0).offset() == offset;
      } else if (System.nanoTime() - began > cluster.patience().toNanos()) {
        throw Problem.of("cannot tell yet whether the last run's messages reached " + topic)
            .withHint(
                "another writer's open transaction may be in the way; run again once it has ended")
            .exception();
      }
    }
    return false;
  }
}
