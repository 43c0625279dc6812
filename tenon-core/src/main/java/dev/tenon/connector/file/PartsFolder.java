package dev.tenon.connector.file;

import dev.tenon.format.FileFormat;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table as a folder of files, which a location such as {@code orders.parquet/} names.
 *
 * @param name as messages give it
 * @param extension of each part, such as {@code csv.gz}
 */
public record PartsFolder(String name, String extension) implements Serializable {
  private static final String PREFIX = "part-";

  /** Null unless the location ends in the name of a format and a slash. */
  public static @Nullable PartsFolder of(String location) {
    String bare = bare(location);
    if (bare.equals(location) || FileFormats.named(bare) == null || bare.indexOf('.') < 0) {
      return null;
    }
    int end = bare.length() - (FileFormat.isGzip(bare) ? ".gz".length() : 0);
    String extension = bare.substring(bare.lastIndexOf('.', end - 1) + 1);
    return new PartsFolder(Wording.printable(location), extension.toLowerCase(Locale.ROOT));
  }

  /** Without the slash of a folder. */
  static String bare(String location) {
    return location.endsWith("/") ? location.substring(0, location.length() - 1) : location;
  }

  /** Parts count from 0. */
  public String partName(int index) {
    return PREFIX + String.format(Locale.ROOT, "%05d.", index) + extension;
  }

  /** Those to read, in order. Other programs leave markers such as _SUCCESS beside theirs. */
  public List<Address> parts(Address folder) throws IOException {
    List<Address> parts = new ArrayList<>();
    for (Address entry : sorted(folder)) {
      String own = entry.fileName();
      if (own.startsWith(".") || own.startsWith("_")) {
        continue;
      } else if (entry.entry() != Address.Entry.FILE
          || !Objects.equals(FileFormats.named(own), FileFormats.named(extension))) {
        throw holdsOther(own)
            .exception(
                "to choose among its files, give a pattern such as " + name + "*." + extension);
      }
      parts.add(entry);
    }
    return parts;
  }

  /** Refuses to replace what is there, unless that would remove nothing but parts. */
  public void checkReplaceable(Address folder) throws IOException {
    Address.Entry entry = folder.entry();
    if (entry == Address.Entry.NOTHING) {
      return;
    } else if (entry != Address.Entry.FOLDER) {
      throw Problem.of("cannot write " + name + ": it is a file, not a folder")
          .exception("remove the file, or the slash from its name");
    }
    for (Address file : sorted(folder)) {
      if (file.entry() != Address.Entry.FILE
          || !file.fileName().matches(PREFIX + "\\d{5,}\\." + Pattern.quote(extension))) {
        throw holdsOther(file.fileName())
            .exception("the folder is replaced whole, so move that away or write to another");
      }
    }
  }

  private Problem holdsOther(String file) {
    return Problem.of(
        name + " holds " + Wording.printable(file) + ", which is not one of its parts");
  }

  private static List<Address> sorted(Address folder) throws IOException {
    return folder.list().stream()
        .sorted(Comparator.comparing(Address::fileName, new NaturalOrder()))
        .toList();
  }

  /** Empties a local folder of its parts. */
  static void removeParts(Path folder) throws IOException {
    for (Address file : new LocalAddress(folder).list()) {
      if (file.fileName().startsWith(PREFIX)) {
        file.delete();
      }
    }
  }
}
