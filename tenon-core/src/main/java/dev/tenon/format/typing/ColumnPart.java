package dev.tenon.format.typing;

import java.io.Serializable;

/** One file's share of a column: what its cells look like, and where they are. */
public record ColumnPart(
    ColumnSurvey survey, FormatConventions conventions, Places places, int field) {

  /** Names a cell as the user would find it. Those of files that a cluster reads are sent to it. */
  public interface Places extends Serializable {
    String place(long line, int field);
  }

  String place(long line) {
    return places.place(line, field);
  }
}
