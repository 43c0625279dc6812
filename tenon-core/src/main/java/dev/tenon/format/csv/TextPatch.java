package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.ExistingTable;
import dev.tenon.format.FileFormat;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a changed copy of a text file, in the file's own encoding and packing. Changes come from
 * the top down, at offsets into the UTF-8 that was read. If there are none but at the end, the old
 * bytes are copied without being decoded; a gzip file then gets a further member.
 */
public final class TextPatch implements Closeable {
  private static final int BUFFER = 1 << 16;

  private final Path original;
  private final TextFile text;
  private final WriteSettings settings;
  private final Path target;
  private final Charset charset;
  private final SeekableByteChannel channel;
  private final InputStream unchanged;
  private @Nullable OutputStream out;
  private long copied;

  /** The text is what was read of the table's file. */
  public TextPatch(ExistingTable old, TextFile text, WriteSettings settings, ScanJob job)
      throws IOException {
    this.text = text;
    this.settings = settings;
    original = old.file();
    target = job.workspace().newFile("out");
    charset = TextFile.charsetOf(old.settings().options().text().encoding());
    channel = text.address().open();
    unchanged = new BufferedInputStream(text.address().read(), BUFFER);
  }

  /** The encoding that a file's byte-order mark names, or else the one given, or else UTF-8. */
  public static Charset charsetOf(Path file, String name, @Nullable String given) {
    Charset named = TextFile.charsetOf(given);
    try (InputStream in = unpacked(file, name)) {
      String start = new String(in.readNBytes(3), StandardCharsets.ISO_8859_1);
      if (start.startsWith("\u00ff\u00fe")) {
        return StandardCharsets.UTF_16LE;
      } else if (start.startsWith("\u00fe\u00ff") || named.equals(StandardCharsets.UTF_16)) {
        return StandardCharsets.UTF_16BE;
      }
      return start.equals("\u00ef\u00bb\u00bf") ? UTF_8 : named;
    } catch (IOException e) {
      throw FileProblems.cannotRead(name, e);
    }
  }

  static InputStream unpacked(Path file, String name) throws IOException {
    InputStream in = Files.newInputStream(file);
    try {
      return FileFormat.isGzip(name) ? new GZIPInputStream(in, BUFFER) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  public long size() throws IOException {
    return channel.size();
  }

  /** The old text between two offsets. */
  public String read(long start, long end) throws IOException {
    InputStream in = Channels.newInputStream(channel.position(start));
    return new String(in.readNBytes(Math.toIntExact(end - start)), UTF_8);
  }

  /** What ends the old text's last whole line; a line feed if it has none. */
  public String lineEnd() throws IOException {
    return lineEndBefore(size());
  }

  /** Likewise for the text up to an offset. */
  String lineEndBefore(long offset) throws IOException {
    for (long end = offset; end > 0; end -= BUFFER) {
      String part = read(Math.max(0, end - BUFFER - 1), end);
      int at = Math.max(part.lastIndexOf('\n'), part.lastIndexOf('\r'));
      if (at > 0) {
        return part.startsWith("\r\n", at - 1) ? "\r\n" : part.substring(at, at + 1);
      }
    }
    return "\n";
  }

  public boolean endsInLineEnd() throws IOException {
    return "\r\n".contains(read(size() - 1, size()));
  }

  /** Puts other text in place of that between two offsets. */
  public void replace(long start, long end, String replacement) throws IOException {
    if (out == null) {
      out = new BufferedOutputStream(settings.packing(Files.newOutputStream(target)), BUFFER);
    }
    copyUpTo(start);
    unchanged.skipNBytes(end - start);
    copied = end;
    write(replacement);
  }

  /** Keeps the rest of the old text but for the last bytes, so that {@link #write} adds to it. */
  public void keepAllBut(long bytes) throws IOException {
    if (out != null) {
      copyUpTo(size() - bytes);
      return;
    }
    int dropped = read(size() - bytes, size()).getBytes(charset).length;
    boolean repacks = settings.gzip() && dropped > 0;
    Path kept = repacks ? target.resolveSibling(target.getFileName() + ".plain") : target;
    try (InputStream in =
            repacks
                ? unpacked(original, settings.options().location())
                : Files.newInputStream(original);
        OutputStream copy = Files.newOutputStream(kept)) {
      in.transferTo(copy);
    }
    try (FileChannel file = FileChannel.open(kept, StandardOpenOption.WRITE)) {
      file.truncate(file.size() - dropped);
    }
    OutputStream end =
        Files.newOutputStream(target, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    out = new BufferedOutputStream(settings.packing(end), BUFFER);
    if (repacks) {
      Files.copy(kept, out);
      Files.delete(kept);
    }
  }

  private void copyUpTo(long end) throws IOException {
    while (copied < end) {
      byte[] bytes = unchanged.readNBytes((int) Math.min(BUFFER, end - copied));
      if (bytes.length == 0) {
        throw FileProblems.changed(text.name());
      }
      copied += bytes.length;
      if (charset.equals(UTF_8)) {
        Objects.requireNonNull(out).write(bytes);
      } else {
        write(new String(withWholeCharacter(bytes), UTF_8));
      }
    }
  }

  /** Reads on to the end of a character that the block cuts in two. */
  private byte[] withWholeCharacter(byte[] block) throws IOException {
    byte[] bytes = block;
    unchanged.mark(1);
    for (int next; ((next = unchanged.read()) & 0xc0) == 0x80; unchanged.mark(1)) {
      bytes = Arrays.copyOf(bytes, bytes.length + 1);
      bytes[bytes.length - 1] = (byte) next;
      copied++;
    }
    unchanged.reset();
    return bytes;
  }

  public void write(String more) throws IOException {
    if (!charset.equals(UTF_8) && !survives(more)) {
      String lacking =
          more.codePoints()
              .mapToObj(Character::toString)
              .filter(each -> !survives(each))
              .findFirst()
              .orElse(more);
      throw Problem.of(
              "%s is in %s, which has no %s"
                  .formatted(settings.name(), charset.name(), Wording.quoted(lacking)))
          .exception("save the file as UTF-8 and remove encoding:, or replace that character");
    }
    Objects.requireNonNull(out).write(more.getBytes(charset));
  }

  private boolean survives(String some) {
    return new String(some.getBytes(charset), charset).equals(some);
  }

  /** The copy, which is whole once this is closed. */
  public Path target() {
    return target;
  }

  @Override
  public void close() throws IOException {
    try (channel;
        unchanged) {
      if (out != null) {
        out.close();
      }
    }
  }
}
