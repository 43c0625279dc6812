package dev.tenon.connector.file;

import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.format.grid.FileProblems;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Puts finished files in place, all or none. Whatever can fail for want of room or rights is done
 * first, under hidden names beside the targets. Then each takes one rename, so that a target is at
 * every moment either its whole old self or its whole new one. A folder of parts takes two, and
 * between them is absent. If there are several renames, a {@link CommitJournal} lets the next run
 * settle them after a kill.
 */
public final class FileCommit {
  /** A hidden file's name goes on with its process, so that a later run knows it for litter. */
  public static final String HIDDEN = ".tenon-tmp-";

  /** A larger file that a run can make again is left for the system to flush, to save time. */
  private static final long LARGEST_SYNCED = 16 << 20;

  private static final AtomicLong NAMES = new AtomicLong(System.nanoTime());

  private record Move(OutputTarget target, Path source, Path fresh, Path old) {
    Path folder() {
      return Objects.requireNonNull(target.real().getParent());
    }
  }

  private final List<Move> moves = new ArrayList<>();
  private final Workspace workspace;
  private final Set<Path> irreplaceable;
  private final Runnable check;

  /**
   * Starts with no files.
   *
   * @param irreplaceable the targets that hold more than this run could make again
   * @param check may refuse the commit, at a time when no other run can change the targets
   */
  FileCommit(Workspace workspace, Set<Path> irreplaceable, Runnable check) {
    this.workspace = workspace;
    this.irreplaceable = irreplaceable;
    this.check = check;
  }

  void add(OutputTarget target, Path source) {
    moves.add(new Move(target, source, hiddenBeside(target), hiddenBeside(target)));
  }

  /** The other commit comes once all is prepared here, and if it fails nothing here changes. */
  void run(Runnable other) {
    List<Path> folders = moves.stream().map(Move::folder).distinct().toList();
    try (CommitJournal journal =
        CommitJournal.open(
            folders, this::nameIn, () -> workspace.progress("waiting for another run", 0))) {
      folders.forEach(FileCommit::sweep);
      replaceAll(journal, folders, other);
    } catch (IOException e) {
      throw FileProblems.cannotWrite(moves.get(0).target.name(), e);
    }
  }

  private String nameIn(Path folder) {
    return moves.stream()
        .filter(move -> move.folder().equals(folder))
        .map(move -> move.target.name())
        .findFirst()
        .orElse(folder.toString());
  }

  private void replaceAll(CommitJournal journal, List<Path> folders, Runnable other) {
    boolean flush = moves.stream().anyMatch(move -> irreplaceable.contains(move.target.real()));
    List<Replacement> replacements = new ArrayList<>();
    int index = 0;
    try {
      for (index = 0; index < moves.size(); index++) {
        prepare(moves.get(index));
        stepDone();
      }
      check.run();
      for (index = 0; index < moves.size(); index++) {
        replacements.add(keepOld(moves.get(index)));
      }
      index = 0;
      if (needsJournal()) {
        journal.record(replacements, flush);
        if (flush) {
          // After a power cut, no rename may be found without the record and the old versions.
          folders.forEach(FileCommit::flushNames);
        }
        stepDone();
      }
      other.run();
      for (index = 0; index < moves.size(); index++) {
        replacements.get(index).apply();
        if (needsJournal()) {
          stepDone();
        }
      }
      index = 0;
      if (flush) {
        folders.forEach(FileCommit::flushNames);
      }
      journal.erase(flush);
    } catch (IOException e) {
      rollBack(journal, replacements);
      throw FileProblems.cannotWrite(moves.get(index).target.name(), e);
    } catch (RuntimeException e) {
      rollBack(journal, replacements);
      throw e;
    }
    replacements.forEach(Replacement::removeHidden);
  }

  /** One rename is all or none by itself. */
  private boolean needsJournal() {
    return moves.size() > 1 || moves.stream().anyMatch(move -> move.target.parts() != null);
  }

  /** Reports progress, which is also where tests stop a commit. */
  private void stepDone() {
    workspace.progress("finishing", 1);
  }

  private void prepare(Move move) throws IOException {
    Path target = move.target.real();
    PartsFolder parts = move.target.parts();
    if (parts != null) {
      prepareFolder(move, parts);
      return;
    }
    Files.move(move.source, move.fresh);
    boolean replaces = Files.isRegularFile(target);
    if (irreplaceable.contains(target) || (replaces && Files.size(move.fresh) <= LARGEST_SYNCED)) {
      try (FileChannel channel = FileChannel.open(move.fresh, StandardOpenOption.WRITE)) {
        channel.force(false);
      }
    }
    if (replaces) {
      keepRights(target, move.fresh);
    }
  }

  private Replacement keepOld(Move move) throws IOException {
    Path target = move.target.real();
    if (needsJournal() && Files.isRegularFile(target)) {
      try {
        Files.createLink(move.old, target);
      } catch (FileSystemException | UnsupportedOperationException e) {
        // Not every file system has hard links.
        Files.copy(target, move.old, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    return new Replacement(
        target, move.fresh, move.old, Replacement.stamp(target), Replacement.stamp(move.fresh));
  }

  private static void flushNames(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    } catch (IOException e) {
      // Not every system can open a folder.
    }
  }

  private static void prepareFolder(Move move, PartsFolder parts) throws IOException {
    Path target = move.target.real();
    parts.checkReplaceable(new LocalAddress(target));
    Files.createDirectory(move.fresh);
    // One by one, as a folder cannot be moved to another disk.
    for (Address part : new LocalAddress(move.source).list()) {
      part.moveTo(new LocalAddress(move.fresh.resolve(part.fileName())));
    }
    remove(move.source);
    if (Files.exists(target)) {
      keepRights(target, move.fresh);
    }
  }

  private static void keepRights(Path old, Path fresh) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(fresh, PosixFileAttributeView.class);
    if (view == null) {
      return;
    }
    PosixFileAttributes rights = Files.readAttributes(old, PosixFileAttributes.class);
    if (!view.readAttributes().permissions().equals(rights.permissions())) {
      view.setPermissions(rights.permissions());
    }
    try {
      view.setGroup(rights.group());
      view.setOwner(rights.owner());
    } catch (FileSystemException e) {
      // Only some users may give a file away, and it is no less whole for being theirs.
    }
  }

  private void rollBack(CommitJournal journal, List<Replacement> replacements) {
    int index = 0;
    try {
      for (; index < replacements.size(); index++) {
        replacements.get(index).undo();
      }
    } catch (IOException e) {
      throw FileProblems.at(
          moves.get(index).target.name(),
          "the run failed, and the old file could not be put back: " + FileProblems.reason(e),
          "the next run puts it back from " + moves.get(index).old);
    }
    try {
      journal.erase(false);
    } catch (IOException e) {
      // The next run finds nothing left to undo, and erases the record.
    }
    for (Move move : moves) {
      removeWithParts(move.fresh);
      removeWithParts(move.old);
    }
  }

  private static Path hiddenBeside(OutputTarget target) {
    StringBuilder name = new StringBuilder(HIDDEN).append(ProcessHandle.current().pid());
    return target
        .real()
        .resolveSibling(name.append('-').append(NAMES.incrementAndGet()).toString());
  }

  /** Removes what a run that was killed during its commit left behind. */
  private static void sweep(Path folder) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (name.startsWith(HIDDEN) && name.substring(HIDDEN.length()).matches("\\d{1,10}-+\\d+")) {
          long process =
              Long.parseLong(name.substring(HIDDEN.length(), name.indexOf('-', HIDDEN.length())));
          if (ProcessHandle.of(process).isEmpty()) {
            removeWithParts(entry);
          }
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A folder that cannot be listed may still be written to.
    }
  }

  /** Removes a file, or a folder that holds only parts. */
  static void removeWithParts(@Nullable Path path) {
    try {
      if (path != null && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        PartsFolder.removeParts(path);
      }
      remove(path);
    } catch (IOException e) {
      // A later run sweeps it away.
    }
  }

  /** Tidies up, which must not hide the outcome of the run. */
  static void remove(@Nullable Path path) {
    try {
      if (path != null) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      // A later run sweeps it away.
    }
  }
}
