package dev.tenon.format.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells the notes below a table from last rows that only have blanks. A line is a note where it
 * cannot be a row, or where two signs agree: its wording, and an empty row or missing separators.
 */
final class NotesSearch {
  private static final int SENTENCE_WORDS = 8;

  private final OddLines odd;
  private final BodyProfile profile;

  /** The last lines of the file, back to the last that is surely a row or a total. */
  private final List<Line> tail = new ArrayList<>();

  NotesSearch(OddLines odd, TableHead head, Set<Long> totals) {
    this.odd = odd;
    profile = head.profile();
    for (int at = odd.lines.size() - 1; at >= 0 && odd.endsBody(odd.lines.get(at)); at--) {
      Line line = odd.lines.get(at).line;
      if (totals.contains(line.number()) || head.isRepeatedBy(line) || isSurelyRow(line)) {
        break;
      }
      tail.add(line);
    }
    Collections.reverse(tail);
  }

  private boolean isSurelyRow(Line line) {
    if (line.isSetting() || (line.filled == 1 && profile.width > 1)) {
      return false;
    }
    return profile.matches(line) > 0
        && (profile.conflicts(line) == 0 || (profile.isWide(line) && line.filled > 2));
  }

  /** The notes, which run to the end of the file. There may be none. */
  List<Line> notes() {
    for (int start = 0; start < tail.size(); start++) {
      // Lines that an empty row sets apart together are all notes if one of them is.
      int top = start;
      while (top > 0 && !tail.get(top).afterGap() && tail.get(top - 1).filled == 1) {
        top--;
      }
      boolean apart = isApart(tail.get(top));
      if (startsNotes(tail.get(start), apart)) {
        return tail.subList(apart ? top : start, tail.size());
      }
    }
    return List.of();
  }

  /** A last line, above any notes, that is unlike every row and yet may be one. */
  Optional<Line> doubtful() {
    List<Line> above = tail.subList(0, tail.size() - notes().size());
    boolean sparseBody =
        odd.lines.stream().filter(each -> each.line.filled == 1).count()
            > tail.stream().filter(line -> line.filled == 1).count();
    boolean scattered =
        notes().stream().findFirst().filter(note -> !note.afterGap() && note.first > 0).isPresent();
    Predicate<Line> unlikeRows =
        line -> isLongSentence(line) || (odd.plainRows >= 5 && (isApart(line) || scattered));
    Predicate<Line> worded = line -> odd.plainRows >= 5 && NoteText.opensLikeNote(line.label());
    return above.stream()
        .filter(
            line -> line.filled == 1 && line.kind(line.first) == CellKind.TEXT && profile.width > 1)
        .filter(line -> worded.test(line) || (!sparseBody && unlikeRows.test(line)))
        .findFirst();
  }

  /** The first of the lone cells that lead down to one of the last lines. */
  Line firstLoneLineUpTo(Line line) {
    int top = tail.indexOf(line);
    while (top > 0 && tail.get(top - 1).filled == 1) {
      top--;
    }
    return tail.get(top);
  }

  private boolean startsNotes(Line line, boolean apart) {
    if (line.row.isProse || (line.filled == 1 && NoteText.isEndMarker(line.label()))) {
      return true;
    } else if (profile.width == 1) {
      return line.afterGap()
          && (isWorded(line, apart) || (startsWithMisfit(line) && isPhrase(line, line.first)));
    }
    return line.filled == 1 ? isLoneNote(line, apart) : isNoteOfSeveralCells(line, apart);
  }

  private boolean isNoteOfSeveralCells(Line line, boolean apart) {
    boolean misfit = startsWithMisfit(line);
    boolean noValues = profile.matches(line) == 0;
    // "Source:,the tills"
    boolean worded = isWorded(line, apart) && (misfit || (apart && !profile.fits(line)));
    // "1,Counted at the end of July", with words where the rows have values
    boolean footnote =
        apart
            && profile.conflicts(line) > 0
            && (noValues
                || line.count(field -> profile.conflicts(line, field) && isPhrase(line, field))
                    > 0);
    // "Figures are rounded, so may not add up", which its comma cuts in two
    boolean sentence = misfit && apart && noValues && isPhrase(line, line.first);
    return worded || sentence || (!profile.isWide(line) && (misfit || footnote));
  }

  private boolean isLoneNote(Line line, boolean apart) {
    // "Unaudited" below dates; one word with digits in it may be a mistyped id or date
    boolean words =
        startsWithMisfit(line) && (line.label().contains(" ") || !line.hasDigit(line.first));
    // ",,,checked" where no row fills the fourth column
    boolean outside =
        odd.filled(line.first) == 0
            && odd.plainRows > 0
            && (apart || (odd.plainRows > 2 && profile.typedColumns() > 0));
    boolean worded = isWorded(line, apart);
    boolean sentence = isLongSentence(line);
    boolean twoSigns =
        (worded && (apart || sentence || isFirstShortLine(line)))
            || lacksAllNumbers(line)
            || (apart && sentence);
    return words || outside || twoSigns;
  }

  /** Whether a plain note comes straight after rows that all have numbers in several columns. */
  private boolean lacksAllNumbers(Line line) {
    return NoteText.opensOnlyNotes(line.label())
        && odd.plainRows >= 5
        && odd.requiredNumbers(profile) > 1
        && odd.lines.stream()
            .noneMatch(each -> each.line.filled == 1 && each.line.number() < line.number());
  }

  /** Whether a line starts with text where the rows have numbers or dates. */
  private boolean startsWithMisfit(Line line) {
    return profile.conflicts(line, line.first) && line.kind(line.first) == CellKind.TEXT;
  }

  /** Such as {@code Source: ONS} or, set apart, {@code Prepared by: Ann}. */
  private static boolean isWorded(Line line, boolean apart) {
    return NoteText.opensLikeNote(line.label())
        || line.isSetting()
        || (apart && line.label().matches("(?s)[^:]{3,40}:( .+)?"));
  }

  private static boolean isPhrase(Line line, int field) {
    return NoteText.words(line.text(field)) > 2;
  }

  /** Whether a line lacks separators that all the lines above it have. */
  private boolean isFirstShortLine(Line line) {
    return line.row.count < profile.fields()
        && odd.shortRows == 0
        && odd.lines.stream()
            .noneMatch(
                each ->
                    each.line.number() < line.number() && each.line.row.count < profile.fields());
  }

  /** Whether an empty row comes before it, in a table whose rows are not often parted so. */
  private boolean isApart(Line line) {
    long within =
        odd.gaps
            - tail.stream()
                .filter(later -> later.afterGap() && later.number() >= line.number())
                .count();
    return line.afterGap() && (within == 0 || within * 4 < odd.plainRows);
  }

  private boolean isLongSentence(Line line) {
    String text = line.label();
    int words = NoteText.words(text);
    int length = line.row.ends[line.first] - line.row.starts[line.first];
    return (words >= SENTENCE_WORDS || (words >= 5 && text.endsWith(".")))
        && length > 1.3 * profile.longestCell(line.first);
  }
}
