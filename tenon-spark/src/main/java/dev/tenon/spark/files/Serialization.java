package dev.tenon.spark.files;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Java's serial form, with the classes that were sent to the cluster. */
final class Serialization {
  /** What comes back from a cluster is only ever Tenon's own data. */
  private static final ObjectInputFilter OWN_DATA =
      ObjectInputFilter.Config.createFilter(
          "dev.tenon.**;java.lang.*;java.lang.invoke.SerializedLambda;java.util.*;java.math.*;!*");

  private Serialization() {}

  static byte[] wrap(Object contents) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(contents);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static <T> List<T> openAll(List<byte[]> serialized, Class<T> type) {
    return serialized.stream().map(each -> open(each, type)).toList();
  }

  static <T> T open(byte[] serialized, Class<T> type) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(serialized))) {
      in.setObjectInputFilter(OWN_DATA);
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
