package dev.tenon.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** Tells the files that are complete from those that are still being copied in. */
public final class CompleteFiles {
  private static final Path PROCESSES = Path.of("/proc");

  private CompleteFiles() {}

  /**
   * Gives the {@link Fingerprints#stamp stamps} of the files that no program has open for writing,
   * and that have not changed for the quiet time. Sleeps until the newest file could have been
   * quiet so long.
   */
  public static Map<Path, String> complete(List<Path> files, Duration quiet) {
    Map<Path, String> stamps = new LinkedHashMap<>();
    long wait = 0;
    for (Path file : files) {
      stamps.put(file, Fingerprints.stamp(file));
      long age = Math.max(0, System.currentTimeMillis() - file.toFile().lastModified());
      wait = Math.max(wait, quiet.toMillis() - age);
    }
    try {
      Thread.sleep(wait);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    stamps.keySet().removeAll(beingWritten(files));
    stamps.values().removeIf(String::isEmpty);
    stamps.entrySet().removeIf(file -> !file.getValue().equals(Fingerprints.stamp(file.getKey())));
    return stamps;
  }

  /**
   * Looks in {@code /proc}, so it finds writers only on Linux, and only those that this user may
   * see.
   */
  private static Set<Path> beingWritten(List<Path> files) {
    Set<Path> open = new HashSet<>();
    Map<Path, Path> byRealPath = new HashMap<>();
    for (Path file : files) {
      try {
        byRealPath.put(file.toRealPath(), file);
      } catch (IOException e) {
        // It has gone, and so has its stamp.
      }
    }
    if (!byRealPath.isEmpty()) {
      for (String process : entries(PROCESSES)) {
        Path handles = PROCESSES.resolve(process).resolve("fd");
        for (String handle :
            Character.isDigit(process.charAt(0)) ? entries(handles) : List.<String>of()) {
          writtenThrough(handles.resolve(handle), byRealPath).ifPresent(open::add);
        }
      }
    }
    return open;
  }

  /** A handle is a link to its file, with the rights that it was opened with. */
  private static Optional<Path> writtenThrough(Path handle, Map<Path, Path> byRealPath) {
    try {
      Path file = byRealPath.get(Files.readSymbolicLink(handle));
      return file != null
              && Files.getPosixFilePermissions(handle, LinkOption.NOFOLLOW_LINKS)
                  .contains(PosixFilePermission.OWNER_WRITE)
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static List<String> entries(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : List.of(names);
  }
}
