package dev.tenon.format.layout;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.grid.ScanTask;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells the notes below a table from last rows that only have blanks. One sign is never enough. */
public final class Footnotes implements Serializable {
  private static final int MOST_LINES = 50;
  private static final Pattern OPENING =
      Pattern.compile(
          "(?isu)((data )?sources?|(foot)?notes?|quellen?|fuente|fonte|bron) ?:.*"
              + "|(report )?(generated|exported|printed|downloaded|extracted|last updated)"
              + "(:| on | at | by | from | (?=\\d)).*(\\d{4}|\\d[/.-]\\d+[/.-]\\d).*"
              + "|(copyright )?\u00a9.*\\d{4}.*");

  /** The last rows that have only their first cell filled. */
  private final List<Line> lines = new ArrayList<>();

  private boolean followsRow;

  /** The empty rows below the last filled one. */
  private long emptyBelow;

  /**
   * One such row.
   *
   * @param emptyAbove the empty rows just above it
   * @param bare whether it lacks the separators of its blanks
   */
  private record Line(long number, String text, long emptyAbove, boolean bare)
      implements Serializable {
    boolean opensLikeNote() {
      return OPENING.matcher(text).matches();
    }

    boolean isProse() {
      return opensLikeNote() || text.startsWith("*") || text.split("\\s+", 3).length == 3;
    }
  }

  private Footnotes() {}

  /** The line at which the notes start, if there are any. It counts them in the scan. */
  public static OptionalLong find(Grid grid, GridScan scan, ScanJob job) {
    List<String> header = scan.header();
    int[] named =
        IntStream.range(0, header.size()).filter(at -> !header.get(at).isEmpty()).toArray();
    if (named.length < 2 || !scan.survey().endsInLoneCell()) {
      return OptionalLong.empty();
    }
    int first =
        IntStream.range(0, named[0])
            .filter(field -> scan.survey().column(field).filled() > 0)
            .findFirst()
            .orElse(named[0]);
    ScanTask<Footnotes> ofPiece =
        (piece, there) -> {
          try (RowReader rows = grid.rows(piece, there)) {
            return endOf(rows, first);
          }
        };
    Footnotes end = new Footnotes();
    job.spread(grid.pieces(), ofPiece).forEach(end::append);
    for (int start = 0; end.followsRow && start < end.lines.size(); start++) {
      List<Line> notes = end.lines.subList(start, end.lines.size());
      if (end.areNotes(notes, scan, first)) {
        scan.notes().add(Note.NOTES_BELOW, notes.size());
        scan.notes().subtract(Note.SHORT_ROWS, notes.stream().filter(Line::bare).count());
        return OptionalLong.of(notes.get(0).number());
      }
    }
    return OptionalLong.empty();
  }

  /** A sign counts only if no row of the table shows it too. */
  private boolean areNotes(List<Line> notes, GridScan scan, int field) {
    Line first = notes.get(0);
    long empty = emptyBelow + notes.stream().mapToLong(Line::emptyAbove).sum();
    boolean apart = first.emptyAbove() > 0 && scan.notes().count(Note.EMPTY_ROWS) == empty;
    boolean misfit = scan.survey().column(field).isTypedBut(notes.size());
    boolean bare =
        notes.stream().allMatch(Line::bare) && scan.notes().count(Note.SHORT_ROWS) == notes.size();
    return notes.stream().allMatch(Line::isProse)
        && (first.opensLikeNote() ? apart || misfit || bare : apart && misfit);
  }

  private static Footnotes endOf(RowReader rows, int field) {
    Footnotes end = new Footnotes();
    NoteCounts seen = rows.notes();
    long empty = 0;
    long bare = 0;
    for (RowBuffer row; (row = rows.next()) != null; ) {
      if (row.isFilled(field) && row.filledCells() == 1) {
        end.add(
            new Line(
                row.line,
                row.trimmedText(field),
                seen.count(Note.EMPTY_ROWS) - empty,
                seen.count(Note.SHORT_ROWS) > bare));
      } else {
        end.lines.clear();
        end.followsRow = true;
      }
      empty = seen.count(Note.EMPTY_ROWS);
      bare = seen.count(Note.SHORT_ROWS);
    }
    end.emptyBelow = seen.count(Note.EMPTY_ROWS) - empty;
    return end;
  }

  private void add(Line line) {
    lines.add(line);
    if (lines.size() > MOST_LINES) {
      lines.remove(0);
      followsRow = true;
    }
  }

  private void append(Footnotes later) {
    if (later.followsRow) {
      lines.clear();
      followsRow = true;
      emptyBelow = 0;
    }
    for (Line line : later.lines) {
      add(new Line(line.number(), line.text(), line.emptyAbove() + emptyBelow, line.bare()));
      emptyBelow = 0;
    }
    emptyBelow += later.emptyBelow;
  }
}
