package dev.tenon.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.address.Address;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Place;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Serializable;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A text file as plain UTF-8: the user's own, or a copy of one that is packed or encoded otherwise.
 *
 * @param name as messages give it
 */
public record TextFile(Address address, String name, boolean copy) implements Serializable {
  private static final int BUFFER = 1 << 16;

  /** The character set that {@code encoding:} names. */
  static Charset charsetOf(@Nullable String encoding) {
    if (encoding == null || encoding.equalsIgnoreCase("utf-8-sig")) {
      return UTF_8;
    }
    try {
      return Charset.forName(encoding.equalsIgnoreCase("latin-1") ? "latin1" : encoding);
    } catch (IllegalArgumentException e) {
      throw Problem.of("there is no encoding " + Wording.quoted(encoding))
          .exception("common ones are utf-8, windows-1252, iso-8859-1, utf-16 and shift_jis");
    }
  }

  static TextFile of(Address address, String name, boolean gzip, Charset charset, ScanJob job) {
    if (!gzip && charset.equals(UTF_8)) {
      return new TextFile(address, name, false);
    }
    Address copy = job.newAddress();
    try (InputStream file = address.read();
        InputStream in = gzip ? new GZIPInputStream(file, BUFFER) : file;
        Writer out =
            new BufferedWriter(new OutputStreamWriter(copy.create(), UTF_8.newEncoder()))) {
      decode(in, charset, out, name, address.size(), job);
    } catch (ZipException | EOFException e) {
      throw FileProblems.at(
          name,
          "it is not a whole gzip file: " + FileProblems.reason(e),
          "download or pack it again");
    } catch (IOException e) {
      throw FileProblems.cannotRead(name, e);
    }
    return new TextFile(copy, name, true);
  }

  /** A reader would lose the text just before a bad byte, and with it the line's number. */
  private static void decode(
      InputStream in, Charset charset, Writer out, String name, long packed, ScanJob job)
      throws IOException {
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
    CharBuffer text = CharBuffer.allocate(2 * BUFFER);
    long line = 1;
    long unpacked = 0;
    char previous = 0;
    for (int read = 0; read >= 0; bytes.compact(), text.clear()) {
      read = in.read(bytes.array(), bytes.position(), bytes.remaining());
      bytes.position(bytes.position() + Math.max(0, read));
      CoderResult result = decoder.decode(bytes.flip(), text, read < 0);
      for (int at = 0; at < text.position(); at++) {
        char character = text.array()[at];
        line += character == '\r' || (character == '\n' && previous != '\r') ? 1 : 0;
        previous = character;
      }
      if (result.isError()) {
        throw notEncodedIn(charset, name + ":" + line);
      }
      try {
        out.write(text.array(), 0, text.position());
      } catch (IOException e) {
        throw job.cannotKeep(e);
      }
      unpacked += read;
      ReadLimits.checkUnpacked(name, packed, unpacked);
      job.advance(0);
    }
  }

  public static TenonException notEncodedIn(Charset charset, String place) {
    // An encoding that was named and failed is no guide to the right one.
    return notEncodedIn(
        charset, place, charset.equals(UTF_8) ? List.of("windows-1252") : List.of());
  }

  /** Offers only the likely encodings, since a wrong one can read as nonsense without an error. */
  static TenonException notEncodedIn(Charset charset, String place, List<String> likely) {
    return Problem.at(Place.of(place), "the text is not " + charset.name())
        .withHint(
            "name its encoding on the read: encoding: windows-1252 suits most CSV from Windows,"
                + " and encoding: utf-16 suits Excel's Unicode text")
        .withFixes(
            likely.stream()
                .map(name -> Fix.of("The file is in " + name, "encoding", name))
                .toList())
        .exception();
  }
}
