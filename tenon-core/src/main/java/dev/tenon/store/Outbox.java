package dev.tenon.store;

import dev.tenon.format.grid.FileProblems;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Messages that belong to a committed run, kept until their broker is known to have committed them
 * too. A file here that no step's state names is of a run that never committed.
 */
public record Outbox(Store store) {
  private static final String FOLDER = "outbox";

  /** A name for one output, which no other store's has. */
  public String senderOf(String pipeline, String step) {
    return Fingerprints.hash(store.folder() + "\n" + pipeline + "\n" + step).substring(0, 24);
  }

  /** Takes the file in, in place of the sender's earlier ones, and gives its name. */
  public String put(String sender, Path messages) {
    Path folder = store.folder().resolve(FOLDER);
    String name = sender + "." + UUID.randomUUID();
    try {
      Files.createDirectories(folder);
      try (DirectoryStream<Path> litter = Files.newDirectoryStream(folder, sender + ".*")) {
        for (Path file : litter) {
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
