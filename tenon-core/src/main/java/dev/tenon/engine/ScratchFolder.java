package dev.tenon.engine;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/**
 * A run's private folder. The run holds a lock in it, which the system lets go however the process
 * ends, so a later run can tell the folder of a killed one and remove it.
 */
final class ScratchFolder implements AutoCloseable {
  private static final String PREFIX = "tenon-run-";
  private static final String LOCK = "lock";

  /** This process's own. Merely to open and close the lock file of one would let its lock go. */
  private static final Set<Path> OPEN = new HashSet<>();

  private final Path path;
  private final FileChannel lock;

  private ScratchFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  static synchronized ScratchFolder in(Path parent) throws IOException {
    Path path = create(parent.toRealPath());
    OPEN.add(path);
    Path unready = path.resolve("starting");
    FileChannel lock = FileChannel.open(unready, CREATE_NEW, WRITE);
    try {
      lock.lock();
      Files.move(unready, path.resolve(LOCK));
    } catch (IOException e) {
      // Where there are no locks, there is no lock file either, and the folder is never swept.
    }
    sweepBeside(path);
    return new ScratchFolder(path, lock);
  }

  Path path() {
    return path;
  }

  /** The name need only be new. A random one would cost 30 ms to seed. */
  private static Path create(Path parent) throws IOException {
    boolean posix = parent.getFileSystem().supportedFileAttributeViews().contains("posix");
    while (true) {
      Path path = parent.resolve(PREFIX + Long.toUnsignedString(System.nanoTime(), 36));
      try {
        return posix
            ? Files.createDirectory(
                path,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
            : Files.createDirectory(path);
      } catch (FileAlreadyExistsException e) {
        // The clock has moved on.
      }
    }
  }

  private static void sweepBeside(Path own) {
    String[] names = own.resolveSibling(".").toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(PREFIX) && !OPEN.contains(own.resolveSibling(name))) {
        sweep(own.resolveSibling(name), own);
      }
    }
  }

  private static void sweep(Path folder, Path own) {
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
        return;
      }
      try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
        if (channel.tryLock() == null) {
          return;
        }
      }
      remove(folder);
    } catch (IOException e) {
      // It is just starting, or another run has swept it.
    }
  }

  /** The lock file goes last, so that a folder that is left half removed is still swept. */
  private static void remove(Path path) {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          if (!entry.endsWith(LOCK)) {
            remove(entry);
          }
        }
      } catch (IOException | DirectoryIteratorException e) {
        return;
      }
      path.resolve(LOCK).toFile().delete();
    }
    path.toFile().delete();
  }

  @Override
  public void close() {
    synchronized (ScratchFolder.class) {
      try {
        lock.close();
      } catch (IOException e) {
        // The lock ends with the process in any case.
      }
      OPEN.remove(path);
    }
    remove(path);
  }
}
