package dev.tenon.format.layout;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.LineRole;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each line of a body its role, by itself, once the whole has been judged.
 *
 * @param totals the lines that are dropped as totals
 * @param captionFields the fields in which any lone cell is a caption
 * @param takesCaptions whether captions are taken out of the rows
 * @param notesFrom the line of the first note below the table
 */
record LineRoles(
    TableHead head,
    Set<Long> totals,
    Set<Integer> captionFields,
    boolean takesCaptions,
    long notesFrom)
    implements Serializable {
  /** Null for a row. */
  @Nullable LineRole of(RowBuffer row, RowScreen screen) {
    if (row.line >= notesFrom) {
      return LineRole.NOTE;
    } else if (row.line != head.closingSum() && !screen.test(row)) {
      return null;
    } else if (totals.contains(row.line)) {
      return LineRole.TOTAL;
    } else if (!screen.hasOddCells(row)) {
      return null;
    }
    Line line = screen.line(row);
    LineRole role = plainRole(line, head);
    return role == null
            && takesCaptions
            && (isCaptionByType(line, head.profile())
                || (line.filled == 1 && captionFields.contains(line.first)))
        ? LineRole.CAPTION
        : role;
  }

  /** The roles that a line has wherever it stands. */
  static @Nullable LineRole plainRole(Line line, TableHead head) {
    BodyProfile profile = head.profile();
    if (head.isRepeatedBy(line)) {
      return LineRole.REPEATED_HEADER;
    }
    if (profile.width > 1 && line.row.isRule()) {
      return LineRole.RULE;
    }
    boolean spaced =
        line.label().startsWith("# ")
            || line.label().startsWith("## ")
            || line.label().startsWith("// ");
    boolean comment =
        line.startsLikeComment()
            && profile.matches(line) == 0
            && (profile.conflicts(line, 0)
                ? spaced || head.hasComments() || (line.filled == 1 && profile.width > 1)
                : spaced
                    && (head.hasComments() || line.row.isProse || line.row.count < head.cells()));
    return comment ? LineRole.COMMENT : null;
  }

  /** Whether a line has few cells, and starts with one that its column types otherwise. */
  static boolean isCaptionByType(Line line, BodyProfile profile) {
    if (line.row.isProse) {
      return true;
    } else if (profile.width == 1
        || (line.filled > 1 && profile.isWide(line))
        || profile.matches(line) > 0) {
      return false;
    }
    return profile.conflicts(line, line.first)
        || (line.filled == 1 && line.kind(line.first).isValue() && profile.isWords(line.first));
  }
}
