package dev.tenon.connector.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts finished files in place, all or none. Whatever can fail for want of room or rights is done
 * first, under hidden names beside the targets. Then each takes one rename, so that a target is at
 * every moment either its whole old self or its whole new one. A folder of parts takes two, and
 * between them is absent.
 */
public final class FileCommit {
  /** A hidden file's name goes on with its process, so that a later run knows it for litter. */
  public static final String HIDDEN = ".tenon-tmp-";

  /** Larger files are left for the system to flush, since waiting would rival the whole run. */
  private static final long LARGEST_SYNCED = 16 << 20;

  private static final class Move {
    final OutputTarget target;
    final Path source;
    final Path fresh;
    @Nullable Path old;
    boolean done;

    Move(OutputTarget target, Path source, Path fresh) {
      this.target = target;
      this.source = source;
      this.fresh = fresh;
    }
  }

  private final List<Move> moves = new ArrayList<>();
  private final Deque<Path> newFolders = new ArrayDeque<>();

  void add(OutputTarget target, Path source) {
    moves.add(new Move(target, source, hiddenBeside(target)));
  }

  /** The other commit comes once all is prepared here, and if it fails nothing here changes. */
  void run(Runnable other) {
    int index = 0;
    try {
      for (; index < moves.size(); index++) {
        prepare(moves.get(index));
      }
      other.run();
      for (index = 0; index < moves.size(); index++) {
        Move move = moves.get(index);
        if (move.target.parts() != null && Files.exists(move.target.real())) {
          Path old = hiddenBeside(move.target);
          Files.move(move.target.real(), old, ATOMIC_MOVE);
          move.old = old;
        }
        Files.move(move.fresh, move.target.real(), ATOMIC_MOVE);
        move.done = true;
      }
    } catch (IOException e) {
      rollBack();
      throw FileProblems.cannotWrite(moves.get(index).target.name(), e);
    } catch (RuntimeException e) {
      rollBack();
      throw e;
    }
    moves.forEach(move -> removeWithParts(move.old));
  }

  private void prepare(Move move) throws IOException {
    Path target = move.target.real();
    makeFolder(target.getParent());
    sweep(target.resolveSibling("."));
    PartsFolder parts = move.target.parts();
    if (parts != null) {
      prepareFolder(move, parts);
      return;
    }
    Files.move(move.source, move.fresh);
    if (!Files.isRegularFile(target)) {
      return;
    }
    if (Files.size(move.fresh) <= LARGEST_SYNCED) {
      try (FileChannel channel = FileChannel.open(move.fresh, StandardOpenOption.WRITE)) {
        channel.force(false);
      }
    }
    keepRights(target, move.fresh);
    if (moves.get(moves.size() - 1) != move) {
      Path old = hiddenBeside(move.target);
      move.old = old;
      try {
        Files.createLink(old, target);
      } catch (FileSystemException | UnsupportedOperationException e) {
        // Not every file system has hard links.
        Files.copy(target, old, StandardCopyOption.COPY_ATTRIBUTES);
      }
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

  private void makeFolder(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      makeFolder(folder.getParent());
      Files.createDirectories(folder);
      newFolders.push(folder);
    }
  }

  private void rollBack() {
    for (Move move : moves) {
      if (move.target.parts() != null) {
        removeWithParts(move.done ? move.target.real() : move.fresh);
        if (move.old != null) {
          restore(move.old, move.target);
        }
      } else if (move.done && move.old != null) {
        restore(move.old, move.target);
      } else {
        remove(move.done ? move.target.real() : move.fresh);
        remove(move.old);
      }
    }
    newFolders.forEach(FileCommit::remove);
  }

  private static void restore(Path old, OutputTarget target) {
    try {
      Files.move(old, target.real(), ATOMIC_MOVE);
    } catch (IOException e) {
      throw FileProblems.at(
          target.name(),
          "the run failed, and the old file could not be put back: " + FileProblems.reason(e),
          "before the next run, save it from " + old);
    }
  }

  private static Path hiddenBeside(OutputTarget target) {
    StringBuilder name = new StringBuilder(HIDDEN).append(ProcessHandle.current().pid());
    return target.real().resolveSibling(name.append('-').append(System.nanoTime()).toString());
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
