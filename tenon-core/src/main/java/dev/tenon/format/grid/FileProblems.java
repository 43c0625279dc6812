package dev.tenon.format.grid;

import dev.tenon.problem.Fix;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Problems with files themselves, in a user's words. */
public final class FileProblems {
  private FileProblems() {}

  public static TenonException at(String place, String message, String hint) {
    return Problem.at(Place.of(place), message).exception(hint);
  }

  /** Each {@code %s} in the hint spells the options of the next fix. */
  public static TenonException offering(String place, String message, String hint, Fix... fixes) {
    return Problem.at(Place.of(place), message).withFixes(hint, fixes).exception();
  }

  public static TenonException cannotRead(String name, IOException cause) {
    return because(cause, Problem.of("cannot read " + name + ": " + reason(cause)));
  }

  public static TenonException cannotWrite(String name, IOException cause) {
    return because(cause, Problem.of("cannot write " + name + ": " + reason(cause)));
  }

  public static TenonException cannotUseScratch(IOException cause) {
    return Problem.of("cannot write to the scratch folder: " + reason(cause))
        .exception("if the disk is full, free some space or set TMPDIR to a folder on another");
  }

  public static TenonException cannotUseWorkFolder(IOException cause) {
    return because(
        cause,
        Problem.of("cannot use the work directory: " + reason(cause))
            .withHint("--work-dir needs room, and every machine of the cluster must reach it"));
  }

  /** Closes a file that was being read. */
  public static void close(Closeable file, String name) {
    try {
      file.close();
    } catch (IOException e) {
      throw cannotRead(name, e);
    }
  }

  public static TenonException changed(String name) {
    return Problem.of(name + " changed while it was being read")
        .exception("run again once it is complete");
  }

  /** A cluster tries again what failed for such a cause. */
  private static TenonException because(IOException cause, Problem problem) {
    TenonException failure = problem.exception();
    failure.initCause(cause);
    return failure;
  }

  /** What a library said, cut to its first line. */
  public static String reason(Exception cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof NoSuchFileException) {
      return "there is no such file";
    }
    String message =
        cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
    return message == null
        ? "no reason was given"
        : Wording.printable(message.lines().findFirst().orElse(""));
  }
}
