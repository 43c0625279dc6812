package dev.tenon.table;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.table.grid.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/**
 * A file that a run will write.
 *
 * @param real its path with every link followed, so that a link is written through, not replaced
 * @param name as the user spelled it
 */
record Target(Path real, String name) {
  private static final int MOST_LINKS = 40;

  /** Checks, without changing anything, that a file could be put there. */
  static Target of(Path path, String spelling) {
    String name = Wording.printable(spelling);
    Path real;
    try {
      real = follow(path.toAbsolutePath(), 0);
    } catch (IOException e) {
      throw Faults.cannotWrite(name, e);
    }
    Path folder = real.getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    if (Files.isDirectory(real) || folder == null) {
      throw Problem.of("cannot write " + name + ": it is a folder")
          .withHint("name a file in it")
          .exception();
    } else if (!Files.isDirectory(folder)) {
      throw Problem.of(
              "cannot write " + name + ": " + folder.getFileName() + " is a file, not a folder")
          .exception();
    } else if (Files.exists(real) && !Files.isRegularFile(real)) {
      throw Problem.of("cannot write " + name + ": it is not an ordinary file").exception();
    } else if (!Files.isWritable(folder) || (Files.exists(real) && !Files.isWritable(real))) {
      throw Problem.of("cannot write " + name + ": permission denied")
          .withHint("the file and its folder must both be writable")
          .exception();
    }
    return new Target(real, name);
  }

  private static Path follow(Path path, int links) throws IOException {
    Path parent = path.getParent();
    if (Files.exists(path) || parent == null) {
      return path.toRealPath();
    } else if (links > MOST_LINKS) {
      throw new IOException("its links lead in a circle");
    } else if (Files.isSymbolicLink(path)) {
      return follow(parent.resolve(Files.readSymbolicLink(path)), links + 1);
    }
    return follow(parent, links).resolve(path.getFileName()).normalize();
  }

  void checkNotAmong(Collection<Path> readFiles) {
    for (Path file : readFiles) {
      if (is(file)) {
        throw Problem.of(name + " would be written over, but this run also reads it")
            .withHint("write to another file, or to a folder that no pattern reads")
            .exception();
      }
    }
  }

  /** Whether the other path is this file, by any kind of link. */
  boolean is(Path other) {
    try {
      return real.equals(other)
          || (Files.exists(real) && Files.exists(other) && Files.isSameFile(real, other));
    } catch (IOException e) {
      throw Faults.cannotWrite(name, e);
    }
  }
}
