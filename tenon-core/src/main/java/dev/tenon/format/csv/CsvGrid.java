package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.FormulaGuard;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.grid.CleanFile;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.layout.HeaderSearch;
import dev.tenon.format.typing.FormatConventions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The table in a file of delimited text. */
final class CsvGrid implements Grid {
  private final BodyLayout body;
  private final List<String> header;
  private final RecordSample.End headerEnd;
  private final int rowsAbove;
  private final boolean plainTop;
  private final List<Long> boundaries = new ArrayList<>();
  private final List<Long> boundaryLines = new ArrayList<>();
  private final List<Long> pieceRows = new ArrayList<>();

  /** Settles the dialect and finds the header. */
  CsvGrid(TextFile file, @Nullable Character separator, CellRange window, boolean dropGuards) {
    RecordSample sample;
    try (SeekableByteChannel channel = file.address().open()) {
      TextStart opening = TextStart.of(channel, file.name(), window.firstLine());
      sample = new SeparatorSearch(channel, opening, window).choose(file.name(), separator);
      if (sample.rows.isEmpty() && sample.fault != null) {
        throw sample.fault;
      }
      rowsAbove = sample.search().settle(file.name(), window);
      plainTop = opening.offset() <= 3 && sample.rows.get(rowsAbove).line == 1;
    } catch (IOException e) {
      throw CsvRows.explain(file.name(), e);
    }
    RowBuffer names = sample.rows.get(rowsAbove);
    for (int field = 0; field < names.count; field++) {
      checkEncoding(file.name(), names, field);
      if (dropGuards
          && FormulaGuard.isGuarded(names.bytes, names.starts[field], names.ends[field])) {
        names.starts[field]++;
      }
    }
    header = HeaderSearch.names(names);
    headerEnd = sample.ends.get(rowsAbove);
    int width = widthOf(sample.rows.subList(rowsAbove + 1, sample.rows.size()), names.count);
    body = new BodyLayout(file, sample.dialect, window, names.count, width, dropGuards);
  }

  private static void checkEncoding(String name, RowBuffer names, int field) {
    try {
      UTF_8
          .newDecoder()
          .decode(
              ByteBuffer.wrap(
                  names.bytes, names.starts[field], names.ends[field] - names.starts[field]));
    } catch (CharacterCodingException e) {
      throw TextFile.notEncodedIn(UTF_8, name + ":" + names.line);
    }
  }

  /** Some programs end every row but the header in a separator. In one row alone, it is a fault. */
  private static int widthOf(List<RowBuffer> rows, int named) {
    for (RowBuffer row : rows) {
      if (row.count != named + 1 || row.isFilled(named)) {
        return named;
      }
    }
    return rows.isEmpty() ? named : named + 1;
  }

  @Override
  public GridScan scan(CellRules rules, ScanJob job) {
    List<ChunkSurvey> chunks =
        ChunkSurvey.surveyAll(body, headerEnd.offset(), headerEnd.line(), rules, job);
    GridSurvey survey = new GridSurvey(rules);
    NoteCounts notes = new NoteCounts();
    long line = headerEnd.line();
    boundaries.add(headerEnd.offset());
    for (ChunkSurvey chunk : chunks) {
      survey.append(chunk.survey(), line - chunk.firstLine());
      notes.addAll(chunk.notes());
      boundaries.add(chunk.end());
      boundaryLines.add(line);
      pieceRows.add(chunk.survey().rows());
      line += chunk.lines();
    }
    CleanFile clean = notes.isEmpty() && job.workers() == null ? asItIs(chunks) : null;
    notes.add(Note.ROWS_ABOVE, rowsAbove);
    return new GridScan(header, survey, clean, notes);
  }

  /** The file itself, if an engine can read it. */
  private @Nullable CleanFile asItIs(List<ChunkSurvey> chunks) {
    int seen = headerEnd.seen();
    int marks = 0;
    boolean multiline = false;
    long longest = headerEnd.offset();
    for (ChunkSurvey chunk : chunks) {
      seen |= chunk.seen() & ~CsvTokenizer.QUOTED_BREAK;
      multiline |= (chunk.seen() & CsvTokenizer.QUOTED_BREAK) != 0;
      marks |= chunk.marks();
      longest = Math.max(longest, chunk.longestRecord());
    }
    CsvDialect dialect = body.dialect();
    boolean plainLines = seen == CsvTokenizer.LF || seen == CsvTokenizer.CRLF;
    boolean plainFields =
        dialect.splits()
            ? !dialect.spaced() && dialect.separator() != ' '
            : (marks & CellFlags.COMMA) == 0 && !header.get(0).contains(",");
    if (!plainTop
        || !plainLines
        || !plainFields
        || body.window().crops()
        || body.width() != body.named()) {
      return null;
    }
    return new CleanFile(
        Objects.requireNonNull(body.file().address().path()),
        dialect.splits() ? dialect.separator() : ',',
        body.width(),
        (marks & CellFlags.QUOTED) != 0,
        multiline,
        (int) longest,
        body.file().copy(),
        List.copyOf(boundaries));
  }

  @Override
  public int pieces() {
    return boundaryLines.size();
  }

  @Override
  public long rowsIn(int piece) {
    return pieceRows.get(piece);
  }

  @Override
  public RowReader rows(int piece, ScanJob job) {
    return new CsvRows(
        body, boundaries.get(piece), boundaries.get(piece + 1), boundaryLines.get(piece), job);
  }

  @Override
  public FormatConventions conventions() {
    if (!body.dialect().splits()) {
      return FormatConventions.UNSEPARATED;
    }
    return body.dialect().separator() == ','
        ? FormatConventions.COMMA_SEPARATED
        : FormatConventions.OTHERWISE_SEPARATED;
  }

  @Override
  public boolean mayHaveTotals() {
    return true;
  }

  @Override
  public String name() {
    return body.file().name();
  }

  @Override
  public String place(long line, int field) {
    return name() + ":" + line;
  }
}
