package dev.tenon.format;

import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A file of named sheets that one run writes to, and that need not exist yet. A write changes its
 * own sheet and nothing else. The file itself is only read: {@link #pack} makes its replacement.
 */
public interface SheetFile {
  /** The name of the sheet that a write means, which is added last if there is none. */
  String claim(WriteOptions options);

  /** Whether a read of this file takes a claimed sheet, or would once it has been written. */
  boolean isRead(String sheet, ReadOptions read);

  /** As {@link FileFormat#write}, for a claimed sheet. Gives a scratch file that pack needs. */
  Path write(Path rowsFile, long rows, WriteSettings settings, NoteCounts notes, ScanJob job)
      throws IOException;

  /** As {@link FileFormat#add}, likewise. */
  Path add(ExistingTable old, RowEdits edits, WriteSettings settings, NoteCounts notes, ScanJob job)
      throws IOException;

  /** Makes the whole file in the scratch folder, once every claimed sheet has been written. */
  Path pack() throws IOException;
}
