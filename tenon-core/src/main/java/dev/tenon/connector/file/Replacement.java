package dev.tenon.connector.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * One output of a commit: a file, or a folder of parts. How far it has come is read from the disk,
 * so that another process can take over.
 *
 * @param fresh the hidden name of the new version, until that is in place
 * @param old the hidden name under which the old version is kept, until the commit is over
 * @param oldStamp empty if there was no old version
 */
record Replacement(Path target, Path fresh, Path old, String oldStamp, String freshStamp) {

  /** Size and time of modification, which a rename leaves alone. Empty if nothing is there. */
  static String stamp(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return file.size() + "/" + file.lastModifiedTime().toInstant();
    } catch (NoSuchFileException e) {
      return "";
    }
  }

  boolean isPending() {
    return Files.exists(fresh);
  }

  /** Whether someone else has changed, replaced or deleted the target. */
  boolean isEdited() throws IOException {
    String now = stamp(target);
    boolean betweenRenames = now.isEmpty() && Files.isDirectory(old);
    return !betweenRenames && !now.equals(oldStamp) && (isPending() || !now.equals(freshStamp));
  }

  void apply() throws IOException {
    if (Files.isDirectory(fresh) && Files.exists(target)) {
      Files.move(target, old, ATOMIC_MOVE);
    }
    Files.move(fresh, target, ATOMIC_MOVE);
  }

  /** Puts the old version back, unless that would overwrite someone's change. */
  void undo() throws IOException {
    if (!isPending() && stamp(target).equals(freshStamp)) {
      if (oldStamp.isEmpty() || Files.isDirectory(old)) {
        Files.move(target, fresh, ATOMIC_MOVE);
      } else if (Files.exists(old)) {
        Files.move(old, target, ATOMIC_MOVE);
      }
    }
    if (Files.isDirectory(old) && !Files.exists(target)) {
      Files.move(old, target, ATOMIC_MOVE);
    }
  }

  void removeHidden() {
    FileCommit.removeWithParts(fresh);
    FileCommit.removeWithParts(old);
  }
}
