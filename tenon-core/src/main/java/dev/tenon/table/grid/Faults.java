package dev.tenon.table.grid;

import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Problems with files themselves, in a user's words. */
public final class Faults {
  private Faults() {}

  public static TenonException at(String place, String message, String hint) {
    return Problem.at(Place.of(place), message).withHint(hint).exception();
  }

  public static TenonException cannotRead(String name, IOException cause) {
    return Problem.of("cannot read " + name + ": " + reason(cause)).exception();
  }

  public static TenonException cannotWrite(String name, IOException cause) {
    return Problem.of("cannot write " + name + ": " + reason(cause)).exception();
  }

  public static TenonException cannotUseScratch(IOException cause) {
    return Problem.of("cannot write to the scratch folder: " + reason(cause))
        .withHint("if the disk is full, free some space or set TMPDIR to a folder on another")
        .exception();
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
