package dev.tenon.execute;

import dev.tenon.compile.StreamRoles;
import dev.tenon.connector.Connector;
import dev.tenon.incremental.Freshness;
import dev.tenon.incremental.Increment;
import dev.tenon.incremental.IncrementReader;
import dev.tenon.incremental.ResetGuard;
import dev.tenon.incremental.RetentionHorizons;
import dev.tenon.incremental.RunRequest;
import dev.tenon.incremental.StepInputs;
import dev.tenon.incremental.StoreSession;
import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.run.RunOption;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.store.AppendJournal;
import dev.tenon.store.DatasetName;
import dev.tenon.store.Fingerprints;
import dev.tenon.store.History;
import dev.tenon.store.Inbox;
import dev.tenon.store.PipelineState;
import dev.tenon.store.StepState;
import dev.tenon.store.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * One run of a pipeline, and its commit. Tables and files are written first. Then one transaction
 * records the datasets and what was read; until it does, the next run takes the same rows again.
 */
public final class PipelineRun {
  private final Session session;
  private final StoreSession memory;
  private final StepInputs inputs;
  private final RunOutputs writes;
  private final Freshness freshness;
  private final Instant started = Instant.now();
  private final List<Inbox> inboxes = new ArrayList<>();
  private final Map<String, StepState> quietTopics = new HashMap<>();
  private boolean leftFiles;

  /**
   * How it went.
   *
   * @param idle whether there was nothing to do
   * @param leftFiles whether files that were still being written are left for a later run
   */
  public record Result(Ledger ledger, boolean idle, boolean leftFiles) {}

  PipelineRun(Session session, StoreSession memory, StepInputs inputs, RunOutputs writes) {
    this.writes = writes;
    this.session = session;
    this.memory = memory;
    this.inputs = inputs;
    freshness = session.freshness();
  }

  Result perform(RunRequest occasion, List<Path> reports) {
    if (!occasion.skipsFresh() && !memory.isNeeded()) {
      Ledger ledger = session.execute(reports, execution -> {});
      commitOutputs((target, finished) -> {});
      return new Result(ledger, false, false);
    }
    memory.claim(occasion, this::lockNames);
    Store store = memory.store().orElseThrow();
    PipelineState state = memory.state().orElseThrow();
    Result result;
    try {
      addedFiles().forEach(new AppendJournal(store)::undoUnfinished);
      archive(store, state);
      new MessageCommit(store, state, session.connectors()).finishEarlier(this::committing);
      result = withStore(store, state, reports);
    } catch (TenonException e) {
      try {
        new History(store).addFailure(state.path(), started, String.valueOf(e.getMessage()));
      } catch (TenonException unrecorded) {
        e.addSuppressed(unrecorded);
      }
      throw e;
    }
    archive(store, state);
    return result;
  }

  private Result withStore(Store store, PipelineState state, List<Path> reports) {
    if (session.file().isIncremental()) {
      new ResetGuard(memory).refuseIfEmptied();
    }
    // Any problem here is met again, and placed, when the steps are lowered.
    Problems deferred = new Problems();
    Map<String, String> seen =
        deferred.attempt(() -> freshness.take(session.text(), state.inputs())).orElse(Map.of());
    Optional<Ledger> idle = deferred.attempt(() -> idle(seen, state)).flatMap(Function.identity());
    if (idle.isPresent() && deferred.all().isEmpty()) {
      saveOffsets(store, state);
      writes.stage(reports).write(idle.get());
      writes.outputs().commit();
      return new Result(idle.get(), true, leftFiles);
    }
    StateWriter keeper =
        new StateWriter(memory, inputs, new RetentionHorizons(session.file()), session.workspace());
    Ledger ledger =
        session.execute(reports, execution -> keeper.expect(session.planned(), execution));
    keeper.moveIn();
    inboxes.forEach(Inbox::verify);
    AppendJournal additions = new AppendJournal(store);
    MessageCommit dispatch = new MessageCommit(store, state, session.connectors());
    writes.prepare(dispatch);
    commitOutputs(additions::begin);
    Map<String, String> read = Freshness.contents(seen);
    inboxes.forEach(inbox -> read.putAll(inbox.hashes()));
    store.transaction(
        () -> {
          additions.commit();
          state.save(seen);
          long run = new History(store).addSuccess(state.path(), started, read, ledger);
          keeper.record(run, session.planned());
          dispatch.record();
          committing();
        });
    committing();
    additions.removeCopies();
    dispatch.commit(this::committing);
    return new Result(ledger, false, leftFiles);
  }

  /** Takes in the incremental sources, and gives the ledger of a run that has nothing to do. */
  private Optional<Ledger> idle(Map<String, String> seen, PipelineState state) {
    List<StepAccount> reads = new ArrayList<>();
    boolean news = false;
    boolean lacksFile = false;
    StreamRoles streams = new StreamRoles(session.file());
    for (Map.Entry<String, Read> step : eventsFirst(streams)) {
      if (step.getValue().isIncremental()) {
        List<String> notes;
        try {
          Increment increment = inputs.increment(step.getKey());
          Optional.ofNullable(increment.inbox()).ifPresent(inboxes::add);
          news |= increment.hasNews();
          if (step.getValue().isStream() && !increment.hasNews()) {
            quietTopics.put(step.getKey(), Objects.requireNonNull(increment.next()));
          } else if (increment.hasNews()
              && memory.occasion().lull()
              && !streams.isReference(step.getKey())) {
            memory.callOffFlush();
          }
          notes =
              increment.hasNews()
                  ? List.of("left until every source has " + (streams.any() ? "rows" : "a file"))
                  : increment.intake().notes();
          leftFiles |= increment.inbox() != null && !increment.inbox().arriving().isEmpty();
        } catch (IncrementReader.NoFileYet e) {
          lacksFile = true;
          notes = e.notes;
          leftFiles |= e.progress == null && notes.size() > 1;
          Optional.ofNullable(e.progress).ifPresent(next -> quietTopics.put(step.getKey(), next));
        }
        reads.add(
            new StepAccount(
                step.getKey(),
                "read",
                0,
                step.getValue().read().value(),
                List.of(),
                notes,
                List.of(),
                null));
      }
    }
    RunRequest occasion = memory.occasion();
    boolean fresh =
        !news
            && occasion.options().isEmpty()
            && (occasion.skipsFresh() || !reads.isEmpty())
            && freshness.isSame(seen, state.inputs());
    return lacksFile || fresh ? Optional.of(new Ledger(session.name(), reads)) : Optional.empty();
  }

  /** A reference is read last, so it has all that was written before the last event. */
  private List<Map.Entry<String, Read>> eventsFirst(StreamRoles streams) {
    return session.file().all(Read.class).entrySet().stream()
        .sorted(Comparator.comparing(step -> streams.any() && streams.isReference(step.getKey())))
        .toList();
  }

  /**
   * Offsets move with no message to show for it: at a first read, and past aborted transactions.
   */
  private void saveOffsets(Store store, PipelineState state) {
    quietTopics.forEach(
        (step, next) -> {
          StepState last = state.steps().get(step);
          if (last == null
              || (last.role() == next.role()
                  && !memory.occasion().has(RunOption.RESET)
                  && !Objects.equals(last.cursor(), next.cursor()))) {
            store.transaction(
                () -> {
                  state.save(state.inputs());
                  state.save(step, last == null ? next.withoutColumns() : last.at(next.cursor()));
                });
          }
        });
  }

  /** The announcement hears of each file that is added to, just before it is replaced. */
  private void commitOutputs(BiConsumer<Path, Path> announce) {
    inputs
        .targets()
        .forEach(
            (file, stamp) -> {
              if (!Fingerprints.stamp(file).equals(stamp)) {
                throw Problem.of(file.getFileName() + " changed while rows were being added to it")
                    .withHint("run again")
                    .exception();
              }
            });
    committing();
    session.refuseCancellation();
    for (Connector.Writing writing : writes.toConnectors()) {
      writing.commit();
      committing();
    }
    writes
        .outputs()
        .commit(
            (target, finished) -> {
              if (inputs.targets().containsKey(target)) {
                announce.accept(target, finished);
                committing();
              }
            });
    committing();
  }

  private void archive(Store store, PipelineState state) {
    for (String step : state.steps().keySet()) {
      Inbox.archiveRead(store, state, step, session.folder(), this::committing);
    }
  }

  private void committing() {
    session.workspace().progress("finishing", 1);
  }

  private List<String> lockNames(Store store) {
    List<String> names = new ArrayList<>();
    for (Write write : session.file().all(Write.class).values()) {
      if (DatasetName.isIn(write.write().value())) {
        names.add(write.write().value());
      }
    }
    addedFiles().forEach(file -> names.add("file:" + store.nameOf(file)));
    return names;
  }

  /** One that cannot be written is reported when its step is lowered. */
  private List<Path> addedFiles() {
    return session.file().all(Write.class).values().stream()
        .filter(write -> write.adds() && freshness.isFile(write.write().value()))
        .flatMap(
            write ->
                new Problems()
                    .attempt(() -> session.files().target(write.write().value())).stream())
        .toList();
  }
}
