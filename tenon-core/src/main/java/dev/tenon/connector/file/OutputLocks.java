package dev.tenon.connector.file;

import dev.tenon.format.grid.FileProblems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Makes runs take turns at the files whose old contents they keep, from before those are read until
 * the commit. Each lock lies beside its file, so it holds whatever stores the runs use.
 */
public final class OutputLocks implements AutoCloseable {
  private final Deque<LockFile> held = new ArrayDeque<>();

  /** Waits for all the files, always in the same order, so that no two runs wait for each other. */
  OutputLocks(Collection<Path> files, Runnable waiting) {
    Map<Path, Path> byLock = new TreeMap<>();
    for (Path file : files) {
      // Short whatever the name, and the same where the file system ignores case.
      int name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).hashCode();
      Path folder = Objects.requireNonNull(file.getParent());
      byLock.put(LockFile.in(folder, ".tenon-lock-" + Integer.toHexString(name)), file);
    }
    for (Map.Entry<Path, Path> each : byLock.entrySet()) {
      try {
        held.push(LockFile.take(each.getKey(), waiting));
      } catch (IOException e) {
        close();
        throw FileProblems.cannotWrite(each.getValue().toString(), e);
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }
  }

  @Override
  public void close() {
    while (!held.isEmpty()) {
      held.pop().close();
    }
  }
}
