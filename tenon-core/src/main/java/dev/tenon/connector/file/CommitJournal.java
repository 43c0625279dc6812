package dev.tenon.connector.file;

import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The right to rename files in some folders, and the record from which the next run settles a
 * commit that was killed. Both are one file in each folder, which exists only during a commit.
 *
 * <pre>
 * lock a/ and b/ -> record in a/ and b/ -> rename -> ERASE THE RECORD IN a/ -> erase it in b/
 * </pre>
 *
 * <p>A record names the commit, all its folders, and the replacements in its own folder. The commit
 * is unfinished for as long as its first folder has the record. An unfinished commit is undone; but
 * if someone has since edited a file that was already in place, it is finished instead.
 */
final class CommitJournal implements AutoCloseable {
  private static final String NAME = ".tenon-commit";

  private record Entry(String commit, List<Path> folders, List<Replacement> replacements) {}

  private final NavigableMap<Path, LockFile> locks = new TreeMap<>();
  private List<Path> recorded = List.of();

  private CommitJournal() {}

  /** Settles any killed commit that touched the folder, and waits for one that is under way. */
  static void recover(Path folder, Runnable waiting) {
    if (Files.exists(LockFile.in(folder, NAME)) && Files.isWritable(folder)) {
      try {
        open(List.of(folder.toRealPath()), Path::toString, waiting).close();
      } catch (IOException e) {
        throw FileProblems.cannotWrite(LockFile.in(folder, NAME).toString(), e);
      }
    }
  }

  /**
   * Locks the folders, always in the same order, and settles what killed runs left in them.
   *
   * @param names what to call a folder that cannot be locked
   */
  static CommitJournal open(
      Collection<Path> folders, Function<Path, String> names, Runnable waiting) throws IOException {
    SortedSet<Path> wanted = new TreeSet<>(folders);
    while (true) {
      CommitJournal journal = new CommitJournal();
      try {
        Map<Path, Entry> left = new TreeMap<>();
        for (Path folder : wanted) {
          try {
            journal.locks.put(folder, LockFile.take(LockFile.in(folder, NAME), waiting));
          } catch (IOException e) {
            throw FileProblems.cannotWrite(names.apply(folder), e);
          }
          journal.read(folder).ifPresent(entry -> left.put(folder, entry));
        }
        List<Path> named =
            left.values().stream()
                .flatMap(entry -> entry.folders().stream())
                .filter(folder -> Files.exists(LockFile.in(folder, NAME)))
                .toList();
        if (!wanted.addAll(named)) {
          journal.settle(left);
          return journal;
        }
      } catch (IOException | RuntimeException e) {
        journal.close();
        throw e;
      }
      journal.close();
    }
  }

  private void settle(Map<Path, Entry> left) throws IOException {
    List<Path> missed = new ArrayList<>();
    for (Map.Entry<Path, Entry> first : left.entrySet()) {
      if (first.getKey().equals(first.getValue().folders().get(0))) {
        missed.addAll(
            undoOrFinish(
                left.values().stream()
                    .filter(entry -> entry.commit().equals(first.getValue().commit()))
                    .flatMap(entry -> entry.replacements().stream())
                    .toList()));
      }
    }
    for (LockFile lock : locks.values()) {
      lock.write(new byte[0], false);
    }
    left.values().forEach(entry -> entry.replacements().forEach(Replacement::removeHidden));
    if (!missed.isEmpty()) {
      throw Problem.of(
              Wording.printable(missed.get(0).toString())
                  + " has changed since a run that was about to write it was stopped")
          .exception(
              "it lacks that run's rows, which the other outputs have; check it, and run again");
    }
  }

  /** Gives the targets that could not be brought into line with the others. */
  private static List<Path> undoOrFinish(List<Replacement> replacements) throws IOException {
    boolean finish = false;
    for (Replacement each : replacements) {
      finish |= !each.isPending() && each.isEdited();
    }
    List<Path> missed = new ArrayList<>();
    for (Replacement each : replacements) {
      if (!finish) {
        each.undo();
      } else if (each.isPending() && each.isEdited()) {
        missed.add(each.target());
      } else if (each.isPending()) {
        each.apply();
      }
    }
    return missed;
  }

  /** Call it before the first rename. */
  void record(List<Replacement> replacements, boolean flush) throws IOException {
    Map<Path, List<Replacement>> byFolder = new TreeMap<>();
    for (Replacement each : replacements) {
      byFolder.computeIfAbsent(each.target().getParent(), any -> new ArrayList<>()).add(each);
    }
    recorded = List.copyOf(byFolder.keySet());
    for (Map.Entry<Path, List<Replacement>> own : byFolder.entrySet()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      out.writeUTF(String.valueOf(replacements.get(0).fresh().getFileName()));
      out.writeInt(recorded.size());
      for (Path folder : recorded) {
        // Relative, so that the record still holds if the whole project is moved.
        boolean sameDrive = Objects.equals(folder.getRoot(), own.getKey().getRoot());
        out.writeUTF((sameDrive ? own.getKey().relativize(folder) : folder).toString());
      }
      out.writeInt(own.getValue().size());
      for (Replacement each : own.getValue()) {
        for (Path file : List.of(each.target(), each.fresh(), each.old())) {
          out.writeUTF(String.valueOf(file.getFileName()));
        }
        out.writeUTF(each.oldStamp());
        out.writeUTF(each.freshStamp());
      }
      lock(own.getKey()).write(bytes.toByteArray(), flush);
    }
  }

  /** Empty if there is no record, or only part of one: then nothing was renamed. */
  private Optional<Entry> read(Path folder) throws IOException {
    byte[] bytes = lock(folder).read();
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    try {
      Entry entry = new Entry(in.readUTF(), new ArrayList<>(), new ArrayList<>());
      for (int count = in.readInt(); count > 0; count--) {
        Path named = folder.resolve(in.readUTF()).normalize();
        entry.folders().add(Files.exists(named) ? named.toRealPath() : named);
      }
      for (int count = in.readInt(); count > 0; count--) {
        entry
            .replacements()
            .add(
                new Replacement(
                    file(folder, in),
                    file(folder, in),
                    file(folder, in),
                    in.readUTF(),
                    in.readUTF()));
      }
      return entry.folders().isEmpty() ? Optional.empty() : Optional.of(entry);
    } catch (EOFException e) {
      return Optional.empty();
    }
  }

  private static Path file(Path folder, DataInputStream in) throws IOException {
    Path file = folder.resolve(in.readUTF()).normalize();
    if (!folder.equals(file.getParent())) {
      throw new IOException(NAME + " is damaged");
    }
    return file;
  }

  /** Ends the commit: whatever is in place now stays. */
  void erase(boolean flush) throws IOException {
    for (Path folder : recorded) {
      try {
        lock(folder).write(new byte[0], flush);
      } catch (IOException e) {
        // Only the first record counts. The next run removes the others.
        if (folder.equals(recorded.get(0))) {
          throw e;
        }
      }
    }
  }

  private LockFile lock(Path folder) {
    return Objects.requireNonNull(locks.get(folder));
  }

  @Override
  public void close() {
    locks.descendingMap().values().forEach(LockFile::close);
  }
}
