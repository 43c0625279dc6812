package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.StreamRoles;
import dev.tenon.connector.Connector;
import dev.tenon.connector.TopicConnector;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.step.io.Tombstones;
import dev.tenon.store.StepState;
import dev.tenon.value.Column;
import dev.tenon.value.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the messages that no successful run has read, and those of them that are unreadable. */
final class TopicIncrementReader {
  private final StreamRoles streams;
  private final IncrementReader reader;
  private final StoreSession stored;
  private final boolean inBatches;

  TopicIncrementReader(
      PipelineFile file, IncrementReader reader, StoreSession stored, boolean inBatches) {
    this.reader = reader;
    this.stored = stored;
    this.inBatches = inBatches;
    streams = new StreamRoles(file);
  }

  Increment of(String step, ReadOptions options, TopicConnector broker) {
    Optional<StepState> last = reader.progress(step, options);
    String cursor = last.map(StepState::cursor).orElse(null);
    ReadOptions steady = options.withText(textColumns(last, options));
    Connector.Reading reading =
        streams.isReference(step)
            ? broker.openReference(steady, cursor)
            : inBatches ? broker.openBatch(steady, cursor) : broker.open(steady, cursor);
    Source fresh = reading.source();
    List<Column> known =
        stored
            .lastKnown(step, StepState.Role.INCREMENTAL, ReadFingerprint.ofLocation(options))
            .map(state -> state.table().columns())
            .orElse(List.of());
    if (fresh.columns().isEmpty() || (known.isEmpty() && Tombstones.areAllOf(fresh))) {
      fresh = new NoMessages(known, fresh.notes(), fresh.rejected());
    }
    Increment increment = reader.increment(options, fresh, last, reading.cursor(), null);
    if (fresh.columns().isEmpty()) {
      refuseIfOnlyUnreadable(fresh);
      List<String> notes = new ArrayList<>(List.of("nothing new: there is no message yet"));
      notes.addAll(fresh.notes());
      throw new IncrementReader.NoDataYet(notes, increment.next());
    }
    return increment;
  }

  private static void refuseIfOnlyUnreadable(Source source) {
    Problem first = Objects.requireNonNull(source.rejected()).first();
    if (first != null) {
      throw first.exception(
          "none can be read so far, so the columns are not known; each must be one JSON object");
    }
  }

  /** A column that has held text is text, though this run's messages happen to hold only digits. */
  private static List<String> textColumns(Optional<StepState> last, ReadOptions options) {
    return last.filter(known -> known.options().equals(ReadFingerprint.ofOptions(options))).stream()
        .flatMap(known -> known.table().columns().stream())
        .filter(column -> column.type().kind() == Kind.TEXT && column.type().doubt() == null)
        .map(Column::name)
        .filter(name -> !Tombstones.isHidden(name))
        .toList();
  }

  private record NoMessages(
      List<Column> columns, List<String> notes, Source.@Nullable Rejected rejected)
      implements Source {

    @Override
    public List<CleanCsv> parts() {
      return List.of();
    }

    @Override
    public List<Path> files() {
      return List.of();
    }

    @Override
    public String place(long row, int column) {
      throw new IndexOutOfBoundsException(row);
    }

    @Override
    public Optional<String> placeOf(String text, int column) {
      return Optional.empty();
    }
  }
}
