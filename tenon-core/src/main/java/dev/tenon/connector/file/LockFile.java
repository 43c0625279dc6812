package dev.tenon.connector.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file among the user's, locked against other threads and processes. Its holder deletes it
 * on letting go, unless it holds something. The system frees the lock if its process dies.
 */
final class LockFile implements AutoCloseable {
  private static final int RETRY_MILLISECONDS = 15;
  private static final int MOST_DENIALS = 100;
  private static final int STICKY_BIT = 0x200;

  /** Only one thread may open a file, as closing any channel frees the process's lock on it. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final List<FileChannel> channels = new ArrayList<>();
  private final Deque<Path> newFolders = new ArrayDeque<>();
  private int denials;

  private LockFile(Path file) {
    this.file = file;
  }

  /**
   * Where the lock of this name lies. In a sticky folder, such as /tmp, users cannot replace each
   * other's files, so each has locks of their own.
   */
  static Path in(Path folder, String name) {
    String user = Integer.toHexString(System.getProperty("user.name", "").hashCode());
    return folder.resolve(isSticky(folder) ? name + "-" + user : name);
  }

  private static boolean isSticky(Path folder) {
    try {
      return ((int) Files.getAttribute(folder, "unix:mode") & STICKY_BIT) != 0;
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  /**
   * Waits for the lock. Folders are made for it, and later removed if they are still empty.
   *
   * @param file a real path
   * @param waiting is called meanwhile, and may throw to give up
   */
  static LockFile take(Path file, Runnable waiting) throws IOException {
    LockFile lock = new LockFile(file);
    while (!lock.attempt()) {
      waiting.run();
      try {
        Thread.sleep(RETRY_MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
    return lock;
  }

  private boolean attempt() throws IOException {
    if (!OPEN.add(file)) {
      return false;
    }
    boolean held = false;
    try {
      makeFolder(file.getParent());
      channels.add(FileChannel.open(file, CREATE, READ, WRITE, NOFOLLOW_LINKS));
      held = channels.get(0).tryLock() != null && isStillNamed();
      if (held && !isSticky(folder())) {
        share();
      }
      denials = 0;
    } catch (AccessDeniedException e) {
      // Another user may have just made the file, and not yet shared it.
      if (++denials > MOST_DENIALS) {
        throw e;
      }
    } catch (NoSuchFileException e) {
      // The last holder has just removed the file or its folder, unless none can be made there.
      if (channels.isEmpty() && Files.isDirectory(folder())) {
        Files.newByteChannel(file, CREATE, WRITE, NOFOLLOW_LINKS).close();
      }
    } finally {
      if (!held) {
        release();
      }
    }
    return held;
  }

  /**
   * Whether the locked file is still the one of that name, which its last holder may have deleted.
   * Java refuses a second lock exactly when two channels are on the same file.
   */
  private boolean isStillNamed() throws IOException {
    channels.add(FileChannel.open(file, WRITE, NOFOLLOW_LINKS));
    try {
      channels.get(1).tryLock();
      return false;
    } catch (OverlappingFileLockException e) {
      return true;
    }
  }

  /** Whoever may write in the folder must be able to wait for the lock. */
  private void share() {
    try {
      PosixFileAttributes folder = Files.readAttributes(folder(), PosixFileAttributes.class);
      Set<PosixFilePermission> rights = folder.permissions();
      rights.removeIf(right -> right.name().endsWith("EXECUTE"));
      Files.setPosixFilePermissions(file, rights);
      // By its path: to open the file again would free the lock.
      Files.setAttribute(file, "posix:group", folder.group());
    } catch (IOException | UnsupportedOperationException e) {
      // It is another user's, or the system has no such rights.
    }
  }

  private Path folder() {
    return file.resolveSibling(".");
  }

  private void makeFolder(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      makeFolder(folder.getParent());
      Files.createDirectories(folder);
      newFolders.push(folder);
    }
  }

  /** What the file holds; but nothing if it is another user's, in a sticky folder. */
  byte[] read() throws IOException {
    byte[] bytes = Channels.newInputStream(channels.get(0).position(0)).readAllBytes();
    return bytes.length > 0 && isSticky(folder()) && !isOwn() ? new byte[0] : bytes;
  }

  private boolean isOwn() throws IOException {
    // Java cannot name a user who has no account, as in many containers, but a new file shows who.
    Path own = Files.createTempFile(folder(), FileCommit.HIDDEN, "");
    try {
      return Files.getOwner(own).equals(Files.getOwner(file));
    } finally {
      FileCommit.remove(own);
    }
  }

  /** Replaces what the file holds. */
  void write(byte[] bytes, boolean flush) throws IOException {
    FileChannel channel = channels.get(0).truncate(0);
    for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
      channel.write(rest, rest.position());
    }
    if (flush) {
      channel.force(false);
    }
  }

  @Override
  public void close() {
    if (file.toFile().length() == 0) {
      FileCommit.remove(file);
    }
    release();
    newFolders.forEach(FileCommit::remove);
  }

  private void release() {
    for (FileChannel channel : channels) {
      try {
        channel.close();
      } catch (IOException e) {
        // The lock is freed all the same.
      }
    }
    channels.clear();
    OPEN.remove(file);
  }
}
