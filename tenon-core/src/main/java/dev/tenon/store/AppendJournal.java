package dev.tenon.store;

import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run adds to. Each is replaced before the store's commit, so a copy of the old
 * one is kept until then, and the next run puts it back if the commit never came.
 */
public final class AppendJournal {
  static final String FOLDER = "undo";

  private record Unfinished(Path copy, @Nullable String oldHash, String newHash) {}

  private final Store store;
  private final Map<Path, Path> copies = new LinkedHashMap<>();

  public AppendJournal(Store store) {
    this.store = store;
  }

  /** Takes back what an unfinished run added to the file. */
  public void undoUnfinished(Path file) {
    List<Unfinished> found =
        store
            .catalog()
            .query(
                "SELECT * FROM additions WHERE path = ?",
                row ->
                    new Unfinished(
                        copy(row.getString("copy")),
                        row.getString("old_hash"),
                        row.getString("new_hash")),
                store.nameOf(file));
    for (Unfinished addition : found) {
      if (Files.exists(addition.copy()) && Files.exists(file)) {
        undo(file, addition);
      }
      forget(file);
      remove(addition.copy());
    }
  }

  private void undo(Path file, Unfinished addition) {
    String hash = Fingerprints.hash(file);
    if (hash.equals(addition.oldHash())) {
      return;
    } else if (!hash.equals(addition.newHash())) {
      throw Problem.of(
              store.nameOf(file) + " has changed since a run that was adding to it was stopped")
          .withHint(
              "it may hold rows that this run will add again: take them out, and then delete\n"
                  + addition.copy()
                  + ", which is the file as it was before")
          .exception();
    }
    try {
      if (addition.oldHash() == null) {
        Files.delete(file);
      } else {
        DurableFiles.copyWhole(addition.copy(), file);
      }
    } catch (IOException e) {
      throw FileProblems.cannotWrite(store.nameOf(file), e);
    }
  }

  /** Notes that the file is about to be replaced by the other. */
  public void begin(Path file, Path replacement) {
    String name = UUID.randomUUID() + ".old";
    Path copy = copy(name);
    boolean exists = Files.exists(file);
    try {
      Files.createDirectories(copy.resolveSibling(".").normalize());
      DurableFiles.sync(
          exists
              ? Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES)
              : Files.createFile(copy));
    } catch (IOException e) {
      throw FileProblems.cannotWrite("the store " + store.folder(), e);
    }
    store
        .catalog()
        .update(
            "INSERT INTO additions VALUES (?, ?, ?, ?)",
            store.nameOf(file),
            name,
            exists ? Fingerprints.hash(copy) : null,
            Fingerprints.hash(replacement));
    copies.put(file, copy);
  }

  /** Within the commit's transaction, once the files are in place. */
  public void commit() {
    for (Path file : copies.keySet()) {
      try {
        DurableFiles.sync(file);
      } catch (IOException e) {
        throw FileProblems.cannotWrite(store.nameOf(file), e);
      }
      forget(file);
    }
  }

  /** After the commit. */
  public void removeCopies() {
    copies.values().forEach(AppendJournal::remove);
  }

  private void forget(Path file) {
    store.catalog().update("DELETE FROM additions WHERE path = ?", store.nameOf(file));
  }

  private Path copy(String name) {
    return store.folder().resolve(FOLDER).resolve(name);
  }

  private static void remove(Path copy) {
    try {
      Files.deleteIfExists(copy);
    } catch (IOException e) {
      // A prune removes it.
    }
  }
}
