package dev.tenon.connector.file;

import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.store.Fingerprints;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Sees to it that a result comes from one version of each input. A file is read several times, by
 * the survey and then by an engine, so its stamp must be the same after the last as before the
 * first.
 */
public final class InputVersions {
  private final Map<Path, String> stamps = new LinkedHashMap<>();

  /** Call it before the files are first read. */
  public synchronized void note(List<Path> files) {
    for (Path file : files) {
      // A pipe's times change as it is read.
      if (Files.isRegularFile(file)) {
        stamps.computeIfAbsent(file, Fingerprints::stamp);
      }
    }
  }

  /** Does work that reads the files. A change to one outranks its result, and its failure too. */
  public <T> T whileUnchanged(Supplier<T> work) {
    T result;
    try {
      result = work.get();
    } catch (RuntimeException e) {
      try {
        refuseIfChanged();
      } catch (TenonException changed) {
        changed.addSuppressed(e);
        throw changed;
      }
      throw e;
    }
    refuseIfChanged();
    return result;
  }

  private synchronized void refuseIfChanged() {
    stamps.forEach(
        (file, stamp) -> {
          if (!Fingerprints.stamp(file).equals(stamp)) {
            throw FileProblems.changed(Wording.printable(String.valueOf(file.getFileName())));
          }
        });
  }
}
