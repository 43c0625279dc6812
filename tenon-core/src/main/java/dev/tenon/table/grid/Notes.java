package dev.tenon.table.grid;

import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.List;

/** Counts of what a reader passed over or reinterpreted, or a writer changed. */
public final class Notes {

  /** In the order that the summary gives them. */
  public enum Note {
    LOCK_FILES("lock file", "passed over"),
    SHEETS("sheet", "with no table passed over"),
    ROWS_ABOVE("row", "above the header passed over"),
    EMPTY_ROWS("empty row", "passed over"),
    EMPTY_COLUMNS("empty unnamed column", "passed over"),
    TOTALS_DROPPED("totals row", "dropped"),
    UNNAMED_COLUMNS("unnamed column", "named by position"),
    REPEATED_NAMES("repeated column name", "numbered"),
    SHORT_ROWS("short row", "padded with blanks"),
    ERROR_CELLS("error cell", "read as the error's name"),
    PADDED_BY_FORMAT("number", "read as shown by a format such as 00000"),
    NESTED_LISTS("list", "read as JSON text"),
    BLANK_WORDS("cell", "read as blank, as blanks: asks"),
    MISSING_WORDS("cell", "such as NA read as blank"),
    NUMBERS_FROM_TEXT("number", "stored as text read by value"),
    RESPELLED_NUMBERS("number", "respelled plainly"),
    RESPELLED_DATES("date", "respelled as year-month-day"),
    GUARDS_DROPPED("apostrophe", "before formula-like text dropped"),
    GUARDS_ADDED("cell", "written behind an apostrophe, so as not to run as a formula"),
    KEPT_AS_TEXT("value", "written as text, which the format would otherwise change");

    private final String noun;
    private final String predicate;

    Note(String noun, String predicate) {
      this.noun = noun;
      this.predicate = predicate;
    }
  }

  private static final Note[] ALL = Note.values();

  private final long[] counts = new long[ALL.length];

  public void add(Note note, long count) {
    counts[note.ordinal()] += count;
  }

  public void addAll(Notes other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
  }

  public boolean isEmpty() {
    for (long count : counts) {
      if (count > 0) {
        return false;
      }
    }
    return true;
  }

  public List<String> phrases() {
    List<String> phrases = new ArrayList<>();
    for (Note note : ALL) {
      if (counts[note.ordinal()] > 0) {
        phrases.add(Wording.count(counts[note.ordinal()], note.noun) + " " + note.predicate);
      }
    }
    return phrases;
  }
}
