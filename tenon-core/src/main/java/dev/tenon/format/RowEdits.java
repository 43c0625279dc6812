package dev.tenon.format;

import dev.tenon.format.cell.RowBuffer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What an append or an upsert does to an {@link ExistingTable}: first the old rows that change,
 * from the top down, and then the new rows. An old row that stays as it is does not come at all.
 *
 * <pre>
 * the file             upsert by id     edits
 * 1  id,name,city      id,city
 * 2  1,Ann,Leeds       1,Bath           position 0, line 2:  1,Ann,Bath   changes only city
 * 3  2,Bob,York        2,York
 *                      3,Hull           new:                 3,,Hull
 * </pre>
 */
public interface RowEdits extends AutoCloseable {
  /**
   * Moves to the next edit, and gives the row as it is to be: a cell for each column that is
   * written, spelled as an engine spells it. It lasts until the next call. Null after the last.
   */
  @Nullable RowBuffer next() throws IOException;

  /** Whether the row goes below the old ones. */
  default boolean isNew() {
    return position() < 0;
  }

  /** The old row's place among the rows of the table, from 0; or -1 for a new row. */
  long position();

  /** The line, or the row of the sheet, on which the old row starts, as the grid numbers it. */
  long line();

  /** Whether the old row goes, as an earlier one has its key. Never so in a sheet. */
  default boolean removes() {
    return false;
  }

  /** Whether the cell differs from the old one. Every cell of a new row does. */
  boolean changes(int column);

  @Override
  void close();
}
