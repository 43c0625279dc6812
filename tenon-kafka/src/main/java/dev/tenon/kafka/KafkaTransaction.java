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
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * Sends a file of messages in one Kafka transaction, and can tell later whether it committed.
 *
 * <p>The receipt is the partition and offset of the last message, and the topic's id.
 *
 * <pre>
 * send ---(1)---> the store commits, with the receipt ---(2)---> commit ---(3)--->
 * </pre>
 *
 * <p>If the run dies at (1), the transaction is aborted and the next run does the work again. At
 * (2) or (3), the next run asks {@link #wasCommitted}, and sends the same file again only if the
 * answer is no.
 */
final class KafkaTransaction implements TopicConnector.Transaction {
  private final KafkaClients clients;
  private final Topic topic;
  private final String sender;
  private @Nullable KafkaProducer<byte[], byte[]> open;
  private String receipt = "";

  KafkaTransaction(KafkaClients clients, Topic topic, String sender) {
    this.clients = clients;
    this.topic = topic;
    this.sender = sender;
  }

  void send(Path messages) {
    if (clients.find(topic).isEmpty()) {
      clients.call("create " + topic, this::create);
    }
    RecordMetadata last = clients.call("write " + topic, () -> sendAll(messages));
    receipt = last.partition() + " " + last.offset() + " " + clients.layout(topic).id();
  }

  private boolean create() throws ExecutionException, InterruptedException {
    try {
      NewTopic wanted = new NewTopic(topic.name(), Optional.empty(), Optional.empty());
      clients.admin().createTopics(List.of(wanted)).all().get();
      return true;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TopicExistsException) {
        return false;
      }
      throw e;
    }
  }

  private RecordMetadata sendAll(Path messages) throws ExecutionException, InterruptedException {
    KafkaProducer<byte[], byte[]> producer = clients.producer(sender);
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
    clients.call(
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
      clients.dropProducer(sender);
    }
  }

  /**
   * Asks the broker how the sender's last transaction ended. That is the receipt's own, or a failed
   * attempt to repeat it, since a sender commits nothing before the store has its receipt.
   *
   * <p>The broker forgets this when the sender makes a new producer, and after a week. Then the
   * message that the receipt names must tell, and the answer is empty if it is gone.
   */
  Optional<Boolean> wasCommitted(String earlier) {
    clients.dropProducer(sender);
    TransactionState state = clients.call("write " + topic, this::lastState);
    if (state == TransactionState.COMPLETE_COMMIT || state == TransactionState.PREPARE_COMMIT) {
      return Optional.of(true);
    } else if (state == TransactionState.COMPLETE_ABORT) {
      return Optional.of(false);
    }
    // A new producer ends any transaction that the sender left open, so the answer is final.
    clients.call("write " + topic, () -> clients.producer(sender));
    // The message has the first word: a dying process's commit may have overtaken the question.
    return byLastMessage(earlier)
        .or(() -> state == TransactionState.ONGOING ? Optional.of(false) : Optional.empty());
  }

  private TransactionState lastState() throws ExecutionException, InterruptedException {
    String id = clients.transactionalId(sender);
    try {
      return clients.admin().describeTransactions(List.of(id)).description(id).get().state();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TransactionalIdNotFoundException
          || e.getCause() instanceof UnsupportedVersionException) {
        return TransactionState.UNKNOWN;
      }
      throw e;
    }
  }

  /** Compaction removes committed and aborted messages alike, so a missing one proves nothing. */
  private Optional<Boolean> byLastMessage(String earlier) {
    String[] words = earlier.split(" ", -1);
    TopicPartition partition = new TopicPartition(topic.name(), Integer.parseInt(words[0]));
    long offset = Long.parseLong(words[1]);
    KafkaClients.Layout layout =
        clients.find(topic).filter(found -> found.id().equals(words[2])).orElse(null);
    if (layout == null
        || clients.offsets(topic, layout, OffsetSpec.earliest())[partition.partition()] > offset) {
      return Optional.empty();
    }
    return clients.call(
        "read " + topic,
        () -> {
          if (isVisible(partition, offset, IsolationLevel.READ_COMMITTED)) {
            return Optional.of(true);
          }
          boolean aborted = isVisible(partition, offset, IsolationLevel.READ_UNCOMMITTED);
          return aborted ? Optional.of(false) : Optional.empty();
        });
  }

  private boolean isVisible(TopicPartition partition, long offset, IsolationLevel isolation) {
    try (KafkaConsumer<byte[], byte[]> consumer = clients.newConsumer(isolation)) {
      consumer.assign(List.of(partition));
      consumer.seek(partition, offset);
      long began = System.nanoTime();
      while (consumer.position(partition) <= offset) {
        List<ConsumerRecord<byte[], byte[]>> found =
            consumer.poll(MessageFetcher.POLL).records(partition);
        if (!found.isEmpty()) {
          return found.get(0).offset() == offset;
        } else if (System.nanoTime() - began > clients.timeout().toNanos()) {
          throw Problem.of("cannot tell yet whether the last run's messages reached " + topic)
              .exception(
                  "another writer's open transaction may be in the way; run again once it has ended");
        }
      }
      return false;
    }
  }
}
