package dev.tenon.format.grid;

import dev.tenon.format.grid.NoteCounts.Note;
import java.util.Locale;

/** Why a line of a file is not one of its table's rows. */
public enum LineRole {
  TITLE(Note.TITLES),
  PREAMBLE(Note.PREAMBLE),
  COMMENT(Note.COMMENTS),
  RULE(Note.RULES),
  UNDER_HEADER(Note.UNDER_HEADER),
  REPEATED_HEADER(Note.REPEATED_HEADERS),
  CAPTION(Note.CAPTIONS),
  TOTAL(Note.TOTALS_DROPPED),
  NOTE(Note.NOTES_BELOW);

  private final Note note;

  LineRole(Note note) {
    this.note = note;
  }

  /** What the summary counts it as. */
  public Note note() {
    return note;
  }

  /** As {@code STEP.skipped} spells it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
