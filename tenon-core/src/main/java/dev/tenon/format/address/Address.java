package dev.tenon.format.address;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A file or folder, named in a way that can be sent to another machine. */
public interface Address extends Serializable {

  /** What is there, with links followed. */
  enum Entry {
    NOTHING,
    FILE,
    FOLDER,
    OTHER
  }

  /** Finds what a location names. */
  interface Resolver extends Serializable {
    Address resolve(String location);
  }

  /** Whether a location starts like {@code hdfs://}. */
  static boolean isUri(String location) {
    int end = location.indexOf("://");
    return end > 1 && location.substring(0, end).matches("[A-Za-z][A-Za-z0-9+.-]*");
  }

  Entry entry() throws IOException;

  boolean isLink();

  long size() throws IOException;

  /** For reading. A read fills the buffer, unless the file ends. */
  SeekableByteChannel open() throws IOException;

  /** A new file, in a folder that exists. */
  OutputStream create() throws IOException;

  List<Address> list() throws IOException;

  /** With any that are missing above it. */
  void makeFolder() throws IOException;

  /** Renames it to where nothing is, on the same file system. */
  void moveTo(Address target) throws IOException;

  /** With all that is in it, if it is there. */
  void delete() throws IOException;

  Address child(String name);

  @Nullable Address parent();

  String fileName();

  /** The path that it would have on the machine that holds it, if it is that kind of address. */
  @Nullable Path path();

  default InputStream read() throws IOException {
    return Channels.newInputStream(open());
  }

  /** A name in this folder that nothing else has, not even another attempt at the same task. */
  default Address freshChild() {
    return child(UUID.randomUUID().toString());
  }
}
