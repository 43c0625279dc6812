package dev.tenon.format.address;

import dev.tenon.yaml.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A path, which means the same file to all machines that share it. */
public final class LocalAddress implements Address {
  private final transient Path path;
  private final String spelling;

  public LocalAddress(Path path) {
    this.path = path;
    spelling = path.toString();
  }

  private Object readResolve() {
    return new LocalAddress(Path.of(spelling));
  }

  @Override
  public Entry entry() {
    if (Files.isRegularFile(path)) {
      return Entry.FILE;
    }
    return Files.isDirectory(path)
        ? Entry.FOLDER
        : Files.exists(path) ? Entry.OTHER : Entry.NOTHING;
  }

  @Override
  public boolean isLink() {
    return Files.isSymbolicLink(path);
  }

  @Override
  public long size() throws IOException {
    return Files.size(path);
  }

  @Override
  public SeekableByteChannel open() throws IOException {
    return FileChannel.open(path);
  }

  @Override
  public InputStream read() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public OutputStream create() throws IOException {
    return Files.newOutputStream(path);
  }

  @Override
  public List<Address> list() throws IOException {
    List<Address> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      for (Path entry : entries) {
        found.add(new LocalAddress(entry));
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getMessage(), e);
    }
    return found;
  }

  @Override
  public void makeFolder() throws IOException {
    Files.createDirectories(path);
  }

  @Override
  public void moveTo(Address target) throws IOException {
    Files.move(path, Objects.requireNonNull(target.path()));
  }

  @Override
  public void delete() throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Address entry : list()) {
        entry.delete();
      }
    }
    Files.deleteIfExists(path);
  }

  @Override
  public Address child(String name) {
    return new LocalAddress(path.resolve(name));
  }

  @Override
  public @Nullable Address parent() {
    Path parent = path.getParent();
    return parent == null ? null : new LocalAddress(parent);
  }

  @Override
  public String fileName() {
    return String.valueOf(path.getFileName());
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String toString() {
    return path.normalize().toString();
  }
}
