package dev.tenon.execute;

import dev.tenon.connector.TopicConnector;
import dev.tenon.connector.registry.Connectors;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.store.Outbox;
import dev.tenon.store.PipelineState;
import dev.tenon.store.StepState;
import dev.tenon.store.Store;
import dev.tenon.store.StoredTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Ties a run's messages to the store's commit. They are put in the outbox and in an open
 * transaction; the store commits, with the transaction's receipt; then the broker does. If that
 * last step may not have happened, the next run asks the broker, and sends the same messages if
 * need be.
 */
final class MessageCommit {
  private final Store store;
  private final Outbox outbox;
  private final PipelineState state;
  private final Connectors connectors;
  private final Map<Batch, TopicConnector.Transaction> open = new LinkedHashMap<>();

  /** One output's messages, by their file in the outbox. */
  private record Batch(String step, String location, String sender, String file) {

    StepState with(String receipt) {
      return new StepState(
          StepState.Role.SENDING,
          sender,
          location,
          file + " " + receipt,
          0,
          false,
          StoredTable.empty(List.of()));
    }
  }

  MessageCommit(Store store, PipelineState state, Connectors connectors) {
    this.store = store;
    this.state = state;
    this.connectors = connectors;
    outbox = new Outbox(store);
  }

  /** Sees through what an earlier run left in doubt. The pause is a moment at which it may die. */
  void finishEarlier(Runnable pause) {
    state
        .steps()
        .forEach(
            (step, known) -> {
              if (known.role() == StepState.Role.SENDING && !TableCommit.owns(step, known)) {
                String[] words = Objects.requireNonNull(known.cursor()).split(" ", 2);
                Batch batch = new Batch(step, known.options(), known.subject(), words[0]);
                if (Files.exists(outbox.file(batch.file()))) {
                  finish(batch, words[1], pause);
                }
              }
            });
  }

  private void finish(Batch batch, String receipt, Runnable pause) {
    boolean arrived =
        connectors
            .topics(batch.location())
            .wasCommitted(batch.location(), batch.sender(), receipt)
            .orElseThrow(
                () ->
                    Problem.of(
                            "an earlier run was stopped while it wrote "
                                + batch.location()
                                + ", which no longer holds the offsets that would tell whether its messages arrived")
                        .exception(
                            "they are in "
                                + outbox.file(batch.file())
                                + "\nsend them yourself if they are missing; then delete that file to go on"));
    if (arrived) {
      outbox.remove(batch.file());
      return;
    }
    send(batch);
    store.transaction(this::record);
    pause.run();
    commit(pause);
  }

  /** Before the store's commit, so that a broker that refuses a message fails the whole run. */
  void prepare(String step, String location, Path messages) {
    String sender = outbox.senderOf(state.path(), step);
    send(new Batch(step, location, sender, outbox.put(sender, messages)));
  }

  private void send(Batch batch) {
    open.put(
        batch,
        connectors
            .topics(batch.location())
            .send(batch.location(), outbox.file(batch.file()), batch.sender()));
  }

  /** Within the store's transaction. */
  void record() {
    open.forEach(
        (batch, transaction) -> state.save(batch.step(), batch.with(transaction.receipt())));
  }

  void commit(Runnable pause) {
    open.forEach(
        (batch, transaction) -> {
          try {
            transaction.commit();
          } catch (TenonException e) {
            throw e.problems()
                .get(0)
                .exception("the store has the messages; the next run sees that they arrive once");
          }
          pause.run();
          outbox.remove(batch.file());
        });
    open.clear();
  }
}
