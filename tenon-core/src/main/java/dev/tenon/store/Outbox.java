package dev.tenon.store;

import dev.tenon.format.grid.FileProblems;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Keeps a run's messages on disk until their broker is known to have committed them.
 *
 * <p>The store and the broker cannot commit together. The store commits first, so a run that dies
 * between the two leaves messages that are owed. The next run sends the same bytes from here, and
 * therefore no run needs to be repeatable.
 *
 * <pre>
 * put -> send in an open transaction -> STORE COMMITS -> broker commits -> remove
 * </pre>
 *
 * <p>A file that no {@link StepState} names belongs to a run whose store never committed. The
 * sender's next {@link #put} deletes it.
 */
public record Outbox(Store store) {
  private static final String FOLDER = "outbox";

  /**
   * A stable name for one output step, different in every store. It becomes the producer's
   * transactional id.
   */
  public String senderOf(String pipeline, String step) {
    return Fingerprints.hash(store.folder() + "\n" + pipeline + "\n" + step).substring(0, 24);
  }

  /** Moves the file into the outbox, deletes the sender's earlier ones, and gives its name. */
  public String put(String sender, Path messages) {
    Path folder = store.folder().resolve(FOLDER);
    String name = sender + "." + UUID.randomUUID();
    try {
      Files.createDirectories(folder);
      try (DirectoryStream<Path> earlier = Files.newDirectoryStream(folder, sender + ".*")) {
        for (Path file : earlier) {
          Files.delete(file);
        }
      }
      DurableFiles.sync(Files.move(messages, file(name)));
    } catch (IOException e) {
      throw FileProblems.cannotWrite("the store " + store.folder(), e);
    }
    return name;
  }

  public Path file(String name) {
    return store.folder().resolve(FOLDER).resolve(name);
  }

  public void remove(String name) {
    try {
      Files.deleteIfExists(file(name));
    } catch (IOException e) {
      throw FileProblems.cannotWrite("the store " + store.folder(), e);
    }
  }
}
