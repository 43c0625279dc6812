package dev.tenon.engine;

import java.nio.file.Path;
import java.util.List;

/** Takes the rows of one {@code write}. */
public interface Sink {
  /**
   * Where the engine writes the table, as {@code EngineOutputFile} describes. Always the same path.
   */
  Path rowsFile();

  /**
   * Does all that can be done unseen with the rows that were written. Gives notes for the summary.
   */
  List<String> finish(long rows);
}
