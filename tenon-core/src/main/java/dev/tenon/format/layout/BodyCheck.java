package dev.tenon.format.layout;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridScan;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.LayoutOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a role to each line of a body that is unlike its rows, and stops where a role is in doubt.
 */
public final class BodyCheck {
  private final TableHead head;
  private final BodyProfile profile;
  private final LayoutOptions options;
  private final LayoutStops stops;
  private final OddLines odd;
  private final int fields;
  private final ScanJob job;

  /** A table that is ready to be typed. */
  public record Checked(Grid grid, GridScan scan) {}

  private BodyCheck(
      FreeFormGrid grid, GridScan scan, CellRules rules, LayoutStops stops, ScanJob job) {
    this.stops = stops;
    this.job = job;
    head = grid.head();
    profile = head.profile();
    options = stops.options();
    fields = Math.max(scan.header().size(), scan.survey().width());
    odd = OddLines.of(grid, rules, options.totals() == LayoutOptions.Totals.DROP, job);
  }

  /** Reads a grid through, and again only if some line of it turns out to be no row. */
  public static Checked read(
      FreeFormGrid whole, CellRules rules, LayoutOptions options, ScanJob job) {
    LayoutStops stops = new LayoutStops(whole, options, whole.range());
    Grid grid = whole;
    GridScan scan = whole.scan(rules, job);
    LineRoles roles =
        scan.survey().hasOddRows() || whole.head().closingSum() != ClosingSum.NONE
            ? new BodyCheck(whole, scan, rules, stops, job).roles()
            : null;
    boolean captionColumn = options.captions() == LayoutOptions.Captions.COLUMN;
    if (roles != null || captionColumn) {
      roles =
          roles != null
              ? roles
              : new LineRoles(whole.head(), Set.of(), Set.of(), false, Long.MAX_VALUE);
      grid =
          new FilteredGrid(
              whole,
              roles,
              rules,
              captionColumn ? Math.max(scan.header().size(), scan.survey().width()) : -1);
      scan = grid.scan(rules, job);
    }
    whole.head().addTo(scan.notes());
    scan.notes()
        .add(NoteCounts.Note.NO_HEADER, whole.head().hasHeader() || options.hasNoHeader() ? 0 : 1);
    ColumnCheck.check(whole.head(), scan, stops, job);
    return new Checked(grid, scan);
  }

  /** Null if every line is a row. */
  private @Nullable LineRoles roles() {
    List<TotalsSearch.Total> totals = new TotalsSearch(odd, head, options.totals() != null).find();
    Set<Long> totalLines =
        totals.stream()
            .map(total -> total.row().line.number())
            .collect(Collectors.toCollection(HashSet::new));
    // A range that names its last row says that all of it is one table.
    boolean bounded = stops.range().endsAtRow();
    NotesSearch end = new NotesSearch(odd, head, totalLines);
    List<Line> notes = bounded ? List.of() : end.notes();
    long notesFrom = notes.isEmpty() ? Long.MAX_VALUE : notes.get(0).number();
    List<OddLines.OddLine> rest =
        odd.lines.stream()
            .filter(
                each ->
                    each.line.number() < notesFrom
                        && !totalLines.contains(each.line.number())
                        && LineRoles.plainRole(each.line, head) == null)
            .toList();
    if (!bounded) {
      refuseSecondTable(rest, notes);
    }
    if (!totals.isEmpty() && options.totals() == null) {
      throw totalsFound(totals, notes.size());
    }
    Optional<Line> workings =
        bounded ? Optional.empty() : new WorkingsSearch(odd, profile).first(rest, notes.size());
    if (workings.isPresent()) {
      Line line = workings.get();
      throw stop(
          line,
          "row " + line.number() + " is unlike the rows above it, and may be worked out from them",
          stops.endsAt(head, odd.above(line), fields),
          stops.allAreRows(head, fields));
    }
    CaptionSearch captions = new CaptionSearch(odd, head, rest, !totals.isEmpty());
    if (options.captions() == null && captions.first().isPresent()) {
      throw captionFound(captions.first().get());
    }
    Optional<Line> doubtful =
        bounded || options.captions() == LayoutOptions.Captions.KEEP
            ? Optional.empty()
            : end.doubtful().filter(line -> !captions.fields().contains(line.first));
    if (doubtful.isPresent()) {
      Line line = doubtful.get();
      throw stop(
          line,
          Wording.quoted(line.label())
              + " may be a note below the table, or a row with only one cell filled",
          stops.endsAt(head, odd.above(line), fields),
          stops.endsAt(head, odd.above(end.firstLoneLineUpTo(line)), fields),
          Fix.of("It is a row", "captions", "keep"));
    }
    boolean takesCaptions =
        options.captions() != LayoutOptions.Captions.KEEP && captions.first().isPresent();
    Set<Long> dropped = options.totals() == LayoutOptions.Totals.DROP ? totalLines : Set.of();
    boolean any =
        takesCaptions
            || !dropped.isEmpty()
            || !notes.isEmpty()
            || odd.lines.stream().anyMatch(each -> LineRoles.plainRole(each.line, head) != null);
    return any ? new LineRoles(head, dropped, captions.fields(), takesCaptions, notesFrom) : null;
  }

  private void refuseSecondTable(List<OddLines.OddLine> lines, List<Line> notes) {
    boolean gapsMatter = odd.gaps * 3 < odd.rows || odd.gaps <= 3;
    Line apart = null;
    long expected = -1;
    for (OddLines.OddLine each : lines) {
      // The line below a title that an empty row sets apart is set apart too.
      Line line = each.line;
      apart =
          line.afterGap() && gapsMatter && each.index > 0
              ? (apart != null && each.index == expected ? apart : line)
              : each.index == expected ? apart : null;
      if (line.filled > 1 && each.index > 0 && startsOtherTable(line, apart != null)) {
        throw secondTable(line, apart == null ? line : apart);
      }
      expected = line.filled == 1 ? each.index + 1 : -1;
    }
    List<Line> table = LinesAbove.tableAmong(notes, profile);
    if (LinesAbove.isTable(table)) {
      throw secondTable(table.get(0), notes.get(0));
    }
  }

  private boolean startsOtherTable(Line line, boolean apart) {
    int conflicts = profile.conflicts(line);
    int matches = profile.namesPeriods(line) ? 0 : profile.matches(line);
    int names = head.namesIn(line);
    if (!apart) {
      return matches == 0
          && !LineRoles.isCaptionByType(line, profile)
          && ((conflicts > 1 && line.isDistinct() && odd.plainRows > 2)
              || (names > 1 && conflicts > 0));
    }
    boolean strayValues =
        matches == 0
            && line.count(field -> line.kind(field).isValue() && profile.isWords(field)) > 0;
    return (matches == 0 && names > 0)
        || strayValues
        || (conflicts > 0 && (conflicts >= matches || profile.conflicts(line, line.first)));
  }

  /** Its block of lines starts at the top one. */
  private TenonException secondTable(Line line, Line top) {
    Fix first = stops.endsAt(head, odd.above(top), fields);
    Fix all = stops.allAreRows(head, fields);
    String message =
        "row " + line.number() + " is unlike the rows above it, so a second table may start here";
    OddLines.OddLine last = odd.lines.get(odd.lines.size() - 1);
    boolean hasNoRows = line == last.line && odd.endsBody(last);
    return line.hasAmounts() || hasNoRows
        ? stop(line, message, first, all)
        : stop(line, message, first, stops.headerIn(line.number()), all);
  }

  private TenonException totalsFound(List<TotalsSearch.Total> totals, int notes) {
    TotalsSearch.Total first = totals.get(0);
    Line line = first.row().line;
    int field = TotalsLabel.fieldIn(line.row);
    String label = field < 0 ? "" : Wording.quoted(line.text(field));
    String subject =
        first.row().index == odd.rows - 1
            ? "the last row" + (field < 0 ? "" : ", " + label + ",")
            : "the row" + (field < 0 ? "" : " " + label);
    String more = totals.size() > 1 ? ", and more totals follow" : "";
    List<Fix> fixes =
        new ArrayList<>(
            List.of(
                Fix.of("Leave the totals out", "totals", "drop"),
                Fix.of("Keep them as rows", "totals", "keep")));
    // "SD" and "N" below "Mean" would stay as rows if only the totals were dropped.
    long below = odd.rows - notes - first.row().index;
    if (below > totals.size()
        && below <= WorkingsSearch.LAST_LINES
        && first.row().index > below
        && !stops.range().endsAtRow()) {
      fixes.add(stops.endsAt(head, first.row().above, fields));
    }
    return stops.at(
        line.number(),
        Math.max(field, line.first),
        subject + " " + first.evidence() + more,
        fixes,
        job);
  }

  private TenonException captionFound(Line line) {
    return stop(
        line,
        Wording.quoted(line.label()) + " stands alone between the rows, as a caption does",
        Fix.of("Leave such lines out", "captions", "drop"),
        Fix.of("Put each beside the rows below it", "captions", "column"),
        Fix.of("Keep them as rows", "captions", "keep"));
  }

  private TenonException stop(Line line, String message, Fix... fixes) {
    return stops.at(line.number(), line.first, message, List.of(fixes), job);
  }
}
