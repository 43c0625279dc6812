package dev.tenon.store;

import dev.tenon.format.grid.FileProblems;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How a file or a text is known again. */
public final class Fingerprints {
  private Fingerprints() {}

  /** Changes whenever the file does, and costs no reading. It is empty where there is no file. */
  public static String stamp(Path file) {
    // A copy can be given an old time of modification, but not an old time of change.
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      return new TreeMap<>(
              Files.readAttributes(
                  file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime"))
          .values().stream().map(String::valueOf).collect(Collectors.joining("/"));
    } catch (NoSuchFileException e) {
      return "";
    } catch (IOException e) {
      throw FileProblems.cannotRead(file.toString(), e);
    }
  }

  /** SHA-256, in hex. It is empty where there is no file. */
  public static String hash(Path file) {
    MessageDigest digest = digest();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int length; (length = in.read(buffer)) >= 0; ) {
        digest.update(buffer, 0, length);
      }
    } catch (NoSuchFileException e) {
      return "";
    } catch (IOException e) {
      throw FileProblems.cannotRead(file.toString(), e);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public static String hash(String text) {
    return HexFormat.of().formatHex(digest().digest(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** The way from a folder to a file, spelled alike on every system. */
  public static String relative(Path folder, Path file) {
    boolean sameDrive = Objects.equals(folder.getRoot(), file.getRoot());
    return (sameDrive ? folder.normalize().relativize(file.normalize()) : file)
        .toString()
        .replace(File.separatorChar, '/');
  }

  private static MessageDigest digest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
