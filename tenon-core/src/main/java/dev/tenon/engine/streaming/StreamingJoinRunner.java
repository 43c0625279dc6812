package dev.tenon.engine.streaming;

import dev.tenon.engine.Workspace;
import dev.tenon.engine.streaming.RecordReader.Piece;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.StreamingJoin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Runs a pipeline that is one simple join or lookup straight into a CSV file, without the engine.
 *
 * <pre>
 * reference file -- all of it --&gt; BuildSide: key -&gt; cells, in memory
 *                                      |
 * large file, piece 0 -- thread A --&gt; ProbeBatch --&gt; \
 * large file, piece 1 -- thread B --&gt; ProbeBatch --&gt;  OrderedFile: piece 0, piece 1, ...
 * </pre>
 *
 * <p>Cells are copied as bytes, which saves taking rows apart and sorting them back into order. The
 * result must be the engine's to the byte. So on meeting anything that a guard might care about,
 * such as a repeated key or one key in two spellings, it throws {@link FallBackToEngine} and the
 * plan runs instead.
 */
public final class StreamingJoinRunner {
  private static final int BYTES_PER_ROW = 40;
  private static final int MOST_ROWS = 200_000_000;

  /** Of the rows of one side. */
  public record Counts(long matched, long blankKeys) {}

  private final StreamingJoin join;
  private final List<Piece> rows;
  private final List<Piece> referenceRows;
  private final Workspace workspace;
  private final Queue<ByteBuilder> spareBuffers = new ConcurrentLinkedQueue<>();

  public StreamingJoinRunner(StreamingJoin join, Workspace workspace) {
    this.join = join;
    this.workspace = workspace;
    rows = RecordReader.pieces(join.rows());
    referenceRows = RecordReader.pieces(join.reference());
  }

  /** The counts of each side; nothing where the engine must do the work instead. */
  public Optional<List<Counts>> write(List<String> header, Path file, String activity) {
    if (!fits()) {
      return Optional.empty();
    }
    ScanJob job = new ScanJob(workspace, activity, bytes(rows) + bytes(referenceRows));
    try (OrderedFile out = new OrderedFile(file)) {
      BuildSide reference = new BuildSide(join, referenceRows, job);
      out.writeHeader(header);
      List<Counts> pieces = job.map(rows.size(), piece -> stream(piece, reference, out, job));
      long matched = pieces.stream().mapToLong(Counts::matched).sum();
      long blankKeys = pieces.stream().mapToLong(Counts::blankKeys).sum();
      Counts held = new Counts(reference.matchedRows(), reference.blankKeys);
      return Optional.of(List.of(new Counts(matched, blankKeys), held));
    } catch (FallBackToEngine e) {
      return Optional.empty();
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
  }

  private Counts stream(int piece, BuildSide reference, OrderedFile out, ScanJob job) {
    boolean done = false;
    try (RecordReader reader = new RecordReader(join.rows(), rows.get(piece))) {
      job.advance(rows.get(piece).bytes());
      ByteBuilder lines = Objects.requireNonNullElseGet(spareBuffers.poll(), ByteBuilder::new);
      lines.size = 0;
      ProbeBatch batch = new ProbeBatch(join, reference);
      while (batch.next(reader, lines)) {
        if (lines.size > 4 * PackedRows.LARGEST_PIECE) {
          throw new FallBackToEngine();
        }
      }
      out.write(piece, lines);
      spareBuffers.add(lines);
      done = true;
      return new Counts(batch.matched, batch.blankKeys);
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    } finally {
      if (!done) {
        out.abandon();
      }
    }
  }

  private boolean fits() {
    long count = join.reference().source().parts().stream().mapToLong(CleanCsv::rows).sum();
    long heap = Runtime.getRuntime().maxMemory() / 3;
    long budget = Math.min(heap, Objects.requireNonNullElse(workspace.memoryLimit(), heap));
    return Stream.concat(rows.stream(), referenceRows.stream())
            .allMatch(StreamingJoinRunner::isUsual)
        && RecordReader.canRead(join.rows())
        && RecordReader.canRead(join.reference())
        && count <= MOST_ROWS
        && referenceRows.size() <= PackedRows.MOST_PIECES
        && bytes(referenceRows) + BYTES_PER_ROW * count <= budget;
  }

  private static boolean isUsual(Piece piece) {
    return piece.bytes() <= PackedRows.LARGEST_PIECE
        && piece.part().longestRecord() <= PackedRows.LARGEST_PIECE / ProbeBatch.SIZE;
  }

  private static long bytes(List<Piece> pieces) {
    return pieces.stream().mapToLong(Piece::bytes).sum();
  }
}
