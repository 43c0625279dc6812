package dev.tenon.spark.files;

import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanTask;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.spark.SparkConnection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The run's own folder in the work directory. The client uses it directly if it is a path, and
 * through the connection if it is a URI.
 */
final class WorkFolder implements AutoCloseable {
  /** The most that one message carries. */
  static final int MESSAGE_BYTES = 8 << 20;

  private static final String CHECKING = "checking the work directory";

  private final Address folder;
  private final SparkTasks tasks;

  /** Makes it, and checks that both sides reach it. */
  WorkFolder(
      SparkConnection connection,
      @Nullable String directory,
      Workspace workspace,
      long chunkBytes) {
    Address parent = parent(directory, workspace);
    folder = parent.child("tenon-" + UUID.randomUUID());
    tasks = new SparkTasks(connection, new ExecutorContext(folder, chunkBytes));
    String fault;
    try {
      fault = folder instanceof LocalAddress local ? share(local.path()) : makeOnCluster();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    if (!fault.isEmpty()) {
      close();
      throw Problem.of(
              (directory == null
                      ? "this machine's scratch folder"
                      : "the work directory " + Wording.printable(directory))
                  + " cannot be used: "
                  + fault)
          .exception(
              "give --work-dir a folder that this machine and the cluster both reach by the same"
                  + " path, or an address such as hdfs://host/tmp or s3a://bucket/tmp");
    }
  }

  private static Address parent(@Nullable String directory, Workspace workspace) {
    if (directory != null && Address.isUri(directory)) {
      return HadoopAddress.of(directory);
    }
    Path path = directory == null ? workspace.folder() : Path.of(directory);
    return new LocalAddress(path.toAbsolutePath().normalize());
  }

  /** Makes the folder on this machine. Gives the reason why it cannot be used, or an empty text. */
  private String share(Path path) {
    try {
      Path parent = Files.createDirectories(Objects.requireNonNull(path.getParent()));
      Files.createDirectory(path);
      // The cluster may run as another user of the directory's group, but no one else may look in.
      if (Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
        Set<PosixFilePermission> rights = new HashSet<>(Files.getPosixFilePermissions(parent));
        rights.removeIf(right -> right.name().startsWith("OTHERS"));
        if (!rights.equals(Files.getPosixFilePermissions(path))) {
          Files.setPosixFilePermissions(path, rights);
        }
      }
    } catch (IOException e) {
      return "this machine cannot write to it (" + FileProblems.reason(e) + ")";
    }
    return check();
  }

  private String makeOnCluster() {
    String uri = folder.toString();
    ScanTask<String> make =
        (index, job) -> {
          try {
            new HadoopFile(uri).makeClosedFolder();
            return "";
          } catch (IOException e) {
            return "the cluster cannot write to it (" + FileProblems.reason(e) + ")";
          }
        };
    String fault = tasks.run(CHECKING, 1, make).get(0);
    return fault.isEmpty() ? check() : fault;
  }

  private String check() {
    Address own = folder;
    ScanTask<String> mark =
        (index, job) -> {
          try {
            if (own.entry() != Address.Entry.FOLDER) {
              return "not every machine of the cluster sees it";
            }
            own.freshChild().create().close();
            return "";
          } catch (IOException e) {
            return "the cluster cannot write to it (" + FileProblems.reason(e) + ")";
          }
        };
    return tasks.runEverywhere(CHECKING, mark).stream()
        .filter(fault -> !fault.isEmpty())
        .findFirst()
        .orElse("");
  }

  SparkTasks tasks() {
    return tasks;
  }

  /** Makes a file of these bytes, which should be no more than about {@link #MESSAGE_BYTES}. */
  Address put(String activity, byte[] bytes) {
    if (folder instanceof LocalAddress) {
      return write(folder, bytes);
    }
    Address own = folder;
    return tasks.run(activity, 1, (index, job) -> write(own, bytes)).get(0);
  }

  private static Address write(Address folder, byte[] bytes) {
    Address file = folder.freshChild();
    try (OutputStream out = file.create()) {
      out.write(bytes);
    } catch (IOException e) {
      throw FileProblems.cannotUseWorkFolder(e);
    }
    return file;
  }

  /** Copies one of its files, from this offset on. */
  void fetch(String activity, Address file, long start, OutputStream out) throws IOException {
    byte[] chunk;
    long next = start;
    do {
      long at = next;
      chunk =
          folder instanceof LocalAddress
              ? read(file, at)
              : tasks.run(activity, 1, (index, job) -> read(file, at)).get(0);
      out.write(chunk);
      next += chunk.length;
    } while (chunk.length == MESSAGE_BYTES);
  }

  private static byte[] read(Address file, long start) {
    try (SeekableByteChannel channel = file.open()) {
      return Channels.newInputStream(channel.position(start)).readNBytes(MESSAGE_BYTES);
    } catch (IOException e) {
      throw FileProblems.cannotUseWorkFolder(e);
    }
  }

  @Override
  public void close() {
    Address own = folder;
    try {
      boolean local = own instanceof LocalAddress;
      // What the cluster made as another user, only it may remove.
      if (!local || !remove(own)) {
        tasks.runRegardless((index, job) -> remove(own));
        if (local) {
          remove(own);
        }
      }
    } catch (TenonException e) {
      // The cluster is gone, which must not hide the outcome of the run.
    }
  }

  /** A task that is being killed may add a file meanwhile, so it is tried again. */
  private static boolean remove(Address folder) {
    for (int tries = 0; tries < 3; tries++) {
      try {
        folder.delete();
        return true;
      } catch (IOException e) {
        // What cannot be removed is left.
      }
    }
    return false;
  }
}
