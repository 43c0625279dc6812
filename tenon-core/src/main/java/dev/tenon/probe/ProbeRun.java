package dev.tenon.probe;

import dev.tenon.engine.Workspace;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Probe;
import dev.tenon.table.FileSources;
import dev.tenon.table.grid.Faults;
import dev.tenon.table.grid.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Runs a probe into a CSV file. */
public final class ProbeRun {
  private static final int BYTES_PER_ROW = 40;
  private static final int MOST_ROWS = 200_000_000;

  /** Of the rows of one side. */
  public record Counts(long matched, long blankKeys) {}

  private final Probe probe;
  private final List<RecordReader.Piece> rows;
  private final List<RecordReader.Piece> referenceRows;
  private final Workspace workspace;
  private final Queue<Bytes> spareBuffers = new ConcurrentLinkedQueue<>();

  public ProbeRun(Probe probe, FileSources sources, Workspace workspace) {
    this.probe = probe;
    this.workspace = workspace;
    rows = RecordReader.pieces(probe.rows(), sources);
    referenceRows = RecordReader.pieces(probe.reference(), sources);
  }

  /** The counts of each side; nothing where the engine must do the work instead. */
  public Optional<List<Counts>> write(List<String> header, Path file, String activity) {
    if (!fits()) {
      return Optional.empty();
    }
    Job job = new Job(workspace, activity, bytes(rows) + bytes(referenceRows));
    try (OrderedFile out = new OrderedFile(file)) {
      Reference reference = new Reference(probe, referenceRows, job);
      out.writeHeader(header);
      List<Counts> pieces = job.map(rows.size(), piece -> stream(piece, reference, out, job));
      return Optional.of(
          List.of(
              new Counts(
                  pieces.stream().mapToLong(Counts::matched).sum(),
                  pieces.stream().mapToLong(Counts::blankKeys).sum()),
              new Counts(reference.matchedRows(), reference.blankKeys)));
    } catch (GiveWay e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Faults.cannotUseScratch(e);
    }
  }

  private Counts stream(int piece, Reference reference, OrderedFile out, Job job) {
    boolean done = false;
    try (RecordReader reader = new RecordReader(probe.rows(), rows.get(piece))) {
      job.advance(rows.get(piece).bytes());
      Bytes lines = Objects.requireNonNullElseGet(spareBuffers.poll(), Bytes::new);
      lines.size = 0;
      Batch batch = new Batch(probe, reference);
      while (batch.next(reader, lines)) {
        if (lines.size > 4 * Entries.LARGEST_PIECE) {
          throw new GiveWay();
        }
      }
      out.write(piece, lines);
      spareBuffers.add(lines);
      done = true;
      return new Counts(batch.matched, batch.blankKeys);
    } catch (IOException e) {
      throw Faults.cannotUseScratch(e);
    } finally {
      if (!done) {
        out.abandon();
      }
    }
  }

  private boolean fits() {
    long count = probe.reference().source().parts().stream().mapToLong(CleanCsv::rows).sum();
    long heap = Runtime.getRuntime().maxMemory() / 3;
    long budget = Math.min(heap, Objects.requireNonNullElse(workspace.memoryLimit(), heap));
    boolean usualSizes =
        Stream.concat(rows.stream(), referenceRows.stream())
            .allMatch(
                piece ->
                    piece.bytes() <= Entries.LARGEST_PIECE
                        && piece.part().longestRecord() <= Entries.LARGEST_PIECE / Batch.SIZE);
    return usualSizes
        && RecordReader.canRead(probe.rows())
        && RecordReader.canRead(probe.reference())
        && count <= MOST_ROWS
        && referenceRows.size() <= Entries.MOST_PIECES
        && bytes(referenceRows) + BYTES_PER_ROW * count <= budget;
  }

  private static long bytes(List<RecordReader.Piece> pieces) {
    return pieces.stream().mapToLong(RecordReader.Piece::bytes).sum();
  }
}
