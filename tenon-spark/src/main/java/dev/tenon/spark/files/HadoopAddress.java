package dev.tenon.spark.files;

import dev.tenon.format.address.Address;
import dev.tenon.yaml.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A URI that the cluster's Hadoop library resolves. The client has no such library, so there it is
 * only a name.
 */
class HadoopAddress implements Address {
  private static final long serialVersionUID = 1L;
  private static final String LOCAL = "file://";

  private final String uri;

  HadoopAddress(String uri) {
    this.uri = uri;
  }

  static Address of(String location) {
    int root = rootEnd(location);
    Deque<String> names = new ArrayDeque<>();
    for (String name : location.substring(root).split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return new HadoopAddress(location.substring(0, root) + "/" + String.join("/", names));
  }

  /** Where the scheme and the host end. */
  private static int rootEnd(String uri) {
    int slash = uri.indexOf('/', uri.indexOf("://") + "://".length());
    return slash < 0 ? uri.length() : slash;
  }

  @Override
  public Entry entry() throws IOException {
    return new HadoopFile(uri).entry();
  }

  @Override
  public boolean isLink() {
    Path path = path();
    return path != null && Files.isSymbolicLink(path);
  }

  @Override
  public long size() throws IOException {
    return new HadoopFile(uri).size();
  }

  @Override
  public SeekableByteChannel open() throws IOException {
    return new HadoopFile(uri).open();
  }

  @Override
  public OutputStream create() throws IOException {
    return new HadoopFile(uri).create();
  }

  @Override
  public List<Address> list() throws IOException {
    return new HadoopFile(uri)
        .list().stream()
            .<Address>map(each -> new Listed(child(each.name()).toString(), each))
            .toList();
  }

  @Override
  public void makeFolder() throws IOException {
    new HadoopFile(uri).makeFolder();
  }

  @Override
  public void moveTo(Address target) throws IOException {
    new HadoopFile(uri).moveTo(target.toString());
  }

  @Override
  public void delete() throws IOException {
    new HadoopFile(uri).delete();
  }

  @Override
  public Address child(String name) {
    return of(uri + "/" + name);
  }

  @Override
  public @Nullable Address parent() {
    return fileName().isEmpty() ? null : child("..");
  }

  @Override
  public String fileName() {
    return uri.substring(uri.lastIndexOf('/') + 1);
  }

  @Override
  public @Nullable Path path() {
    return uri.startsWith(LOCAL + "/") ? Path.of(uri.substring(LOCAL.length())) : null;
  }

  @Override
  public String toString() {
    return uri;
  }

  /** It knows what the listing said, which spares an object store a request for each file. */
  private static final class Listed extends HadoopAddress {
    private static final long serialVersionUID = 1L;

    private final Entry entry;
    private final long size;

    Listed(String uri, HadoopFile.Listing listing) {
      super(uri);
      entry = listing.entry();
      size = listing.size();
    }

    @Override
    public Entry entry() {
      return entry;
    }

    @Override
    public long size() {
      return size;
    }
  }
}
