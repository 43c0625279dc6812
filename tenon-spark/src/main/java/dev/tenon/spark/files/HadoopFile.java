package dev.tenon.spark.files;

import dev.tenon.format.address.Address.Entry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.SparkEnv;
import org.apache.spark.deploy.SparkHadoopUtil;

/** A file as Hadoop has it, with the cluster's own settings. Only executors load this class. */
final class HadoopFile {
  private static final Configuration SETTINGS =
      SparkHadoopUtil.get().newConfiguration(SparkEnv.get().conf());

  private final Path path;
  private final FileSystem system;

  record Listing(String name, Entry entry, long size) {}

  HadoopFile(String uri) throws IOException {
    try {
      path = new Path(uri);
      FileSystem found = path.getFileSystem(SETTINGS);
      // It would leave a file of checksums beside each one that it writes.
      system = found instanceof LocalFileSystem local ? local.getRaw() : found;
    } catch (RuntimeException e) {
      // So it reports an unknown host, or a connector that is not installed.
      throw new IOException(e.getMessage(), e);
    }
  }

  Entry entry() throws IOException {
    try {
      return entryOf(system.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Entry.NOTHING;
    }
  }

  private static Entry entryOf(FileStatus status) {
    return status.isDirectory() ? Entry.FOLDER : Entry.FILE;
  }

  long size() throws IOException {
    return system.getFileStatus(path).getLen();
  }

  SeekableByteChannel open() throws IOException {
    long size = size();
    return new HadoopChannel(system.open(path), size);
  }

  OutputStream create() throws IOException {
    // Hadoop would make the folder again, after a run that was cancelled had removed it.
    system.getFileStatus(path.getParent());
    return system.create(path, false);
  }

  List<Listing> list() throws IOException {
    return Arrays.stream(system.listStatus(path))
        .map(status -> new Listing(status.getPath().getName(), entryOf(status), status.getLen()))
        .toList();
  }

  void makeFolder() throws IOException {
    check(system.mkdirs(path), "the folder cannot be made");
  }

  /**
   * Makes a folder that only its owner may enter, and the group as far as the parent allows it. An
   * object store has no such rights, and ignores them.
   */
  void makeClosedFolder() throws IOException {
    check(system.mkdirs(path.getParent()), "the folder cannot be made");
    FsAction group = system.getFileStatus(path.getParent()).getPermission().getGroupAction();
    // Unlike the instance's method, this one sets the rights whatever the cluster's umask is.
    check(
        FileSystem.mkdirs(system, path, new FsPermission(FsAction.ALL, group, FsAction.NONE)),
        "the folder cannot be made");
  }

  void moveTo(String target) throws IOException {
    check(system.rename(path, new Path(target)), "it cannot be renamed");
  }

  void delete() throws IOException {
    check(system.delete(path, true) || entry() == Entry.NOTHING, "it cannot be removed");
  }

  private static void check(boolean done, String fault) throws IOException {
    if (!done) {
      throw new IOException(fault);
    }
  }
}
