package dev.tenon.connector.file.cluster;

import dev.tenon.connector.file.FileCommit;
import dev.tenon.connector.file.OutputTarget;
import dev.tenon.connector.file.PartsFolder;
import dev.tenon.format.address.Address;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.problem.Problem;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Puts a finished file or folder at an address, by renames from a hidden folder nearby that also
 * keeps what was there. Tasks do each step, and so each can be done twice to the same effect.
 *
 * @param name the target's, for messages
 * @param parts null if the target is a file
 */
record RemoteFileSwap(Address target, String name, @Nullable PartsFolder parts, Address aside)
    implements Serializable {

  /** Checks, without changing anything, that it could be put there. */
  static RemoteFileSwap plan(Address target, String name, @Nullable PartsFolder parts) {
    try {
      Address folder = target.parent();
      while (folder != null && folder.entry() == Address.Entry.NOTHING) {
        folder = folder.parent();
      }
      if (folder == null) {
        throw Problem.of("cannot write " + name + ": there is no such place").exception();
      } else if (folder.entry() != Address.Entry.FOLDER) {
        throw OutputTarget.notAFolder(name, folder.fileName());
      }
      RemoteFileSwap swap =
          new RemoteFileSwap(
              target, name, parts, folder.child(FileCommit.HIDDEN + UUID.randomUUID()));
      swap.checkTarget();
      return swap;
    } catch (IOException e) {
      throw FileProblems.cannotWrite(name, e);
    }
  }

  private void checkTarget() throws IOException {
    if (parts != null) {
      parts.checkReplaceable(target);
    } else if (target.entry() == Address.Entry.FOLDER) {
      throw OutputTarget.isAFolder(name);
    }
  }

  /** One step of a swap. */
  interface Step extends Serializable {
    void take(int index) throws IOException;
  }

  ScanTask<Boolean> task(Step step) {
    return (index, job) -> {
      try {
        step.take(index);
        return true;
      } catch (IOException e) {
        throw FileProblems.cannotWrite(name, e);
      }
    };
  }

  void begin() throws IOException {
    (parts == null ? aside : fresh()).makeFolder();
  }

  /** Takes in a finished file of the hidden folder, as the whole or as one of the parts. */
  void add(Address file, int index) throws IOException {
    Address place = parts == null ? fresh() : fresh().child(parts.partName(index));
    if (exists(file) || !exists(place)) {
      // An object store renames by copying, which an earlier attempt may have got through.
      place.delete();
      file.moveTo(place);
    }
  }

  /** Of so many files as were added. */
  void put(int files) throws IOException {
    if (!exists(fresh()) && exists(target)) {
      return;
    } else if (parts != null && fresh().list().size() < files) {
      // An object store renames a folder file by file, and an earlier attempt came part of the way.
      for (Address part : fresh().list()) {
        target.child(part.fileName()).delete();
        part.moveTo(target.child(part.fileName()));
      }
      fresh().delete();
      return;
    }
    checkTarget();
    if (exists(target)) {
      if (exists(old())) {
        throw new IOException("an earlier attempt to rename it was cut short");
      }
      target.moveTo(old());
    }
    Objects.requireNonNull(target.parent()).makeFolder();
    fresh().moveTo(target);
  }

  /** After {@link #put}, however far that came. */
  void undo() throws IOException {
    if (!exists(fresh())) {
      target.moveTo(fresh());
    }
    if (exists(old())) {
      if (exists(target)) {
        throw new IOException("a rename was cut short");
      }
      old().moveTo(target);
    }
  }

  private Address fresh() {
    return aside.child("new");
  }

  Address old() {
    return aside.child("old");
  }

  private static boolean exists(Address address) throws IOException {
    return address.entry() != Address.Entry.NOTHING;
  }
}
