package dev.tenon.store;

import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Keeps the rows of one database transaction on disk until it is known to have committed, as the
 * {@link Outbox} keeps messages. They are in a folder of their own, with a file for each table.
 */
public record TableOutbox(Store store, String name) {
  private static final String FOLDER = "outbox";

  public static TableOutbox of(Store store, String pipeline, String receipt) {
    return new TableOutbox(store, prefix(pipeline) + receipt);
  }

  private static String prefix(String pipeline) {
    return "tables-" + Fingerprints.hash(pipeline).substring(0, 16) + "-";
  }

  /** Removes what the pipeline's killed runs left. Call it when no rows are owed. */
  public static void sweep(Store store, String pipeline) {
    Path all = store.folder().resolve(FOLDER);
    if (Files.isDirectory(all)) {
      try (DirectoryStream<Path> left = Files.newDirectoryStream(all, prefix(pipeline) + "*")) {
        left.forEach(each -> new TableOutbox(store, String.valueOf(each.getFileName())).remove());
      } catch (IOException e) {
        throw FileProblems.cannotWrite("the store " + store.folder(), e);
      }
    }
  }

  public Path folder() {
    return store.folder().resolve(FOLDER).resolve(name);
  }

  public Path rows(int table) {
    return folder().resolve("table-" + (table + 1) + ".csv");
  }

  /** An empty file, without which the database has certainly not committed. */
  public Path commitMark() {
    return folder().resolve("maybe-committed");
  }

  public boolean mayHaveCommitted() {
    return Files.exists(commitMark());
  }

  public boolean holdsRows() {
    return Files.exists(rows(0));
  }

  /** Moves the files in. */
  public void put(List<Path> tables) {
    try {
      Files.createDirectories(folder());
      for (int table = 0; table < tables.size(); table++) {
        DurableFiles.sync(Files.move(tables.get(table), rows(table)));
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Call it just before the database's commit. */
  public void markCommit() {
    try {
      DurableFiles.sync(Files.write(commitMark(), new byte[0]));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  public void remove() {
    try {
      // First, so that a kill cannot leave the rows without their mark.
      Files.deleteIfExists(rows(0));
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder())) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
      Files.delete(folder());
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private TenonException unwritable(IOException cause) {
    return FileProblems.cannotWrite("the store " + store.folder(), cause);
  }
}
