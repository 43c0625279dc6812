package dev.tenon.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Makes changes to files outlast a loss of power. */
final class DurableFiles {
  private DurableFiles() {}

  /** Flushes a file, and its name in its folder. */
  static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    try (FileChannel channel =
        FileChannel.open(file.resolveSibling("."), StandardOpenOption.READ)) {
      channel.force(true);
    } catch (IOException e) {
      // Not every system can open a folder.
    }
  }

  /** Copies atomically: at every moment the target is either as it was or the complete copy. */
  static void copyWhole(Path source, Path target) throws IOException {
    Path hidden = target.resolveSibling(".tenon-copy-" + target.getFileName());
    Files.copy(
        source, hidden, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
    if (Files.isWritable(hidden)) {
      sync(hidden);
    }
    Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
