package dev.tenon.connector.file;

import dev.tenon.format.FileFormat;
import dev.tenon.format.ReadSettings;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.csv.CsvFormat;
import dev.tenon.format.csv.TextFormat;
import dev.tenon.format.excel.ExcelFormat;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.json.JsonFormat;
import dev.tenon.format.parquet.ParquetFormat;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.yaml.Option;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists the formats, finds a file's by its name, and refuses the options that it does not take. */
public final class FileFormats {
  private static final List<FileFormat> ALL =
      List.of(
          new ExcelFormat(),
          CsvFormat.CSV,
          CsvFormat.TSV,
          JsonFormat.ARRAY,
          JsonFormat.LINES,
          new ParquetFormat());

  private FileFormats() {}

  /** The format that a name's extension stands for, if any does. */
  static @Nullable FileFormat named(String name) {
    String extension = extensionOf(name);
    return ALL.stream()
        .filter(each -> each.extensions().contains(extension))
        .findAny()
        .orElse(null);
  }

  /** The format in which a file is read: delimited text, unless its name says otherwise. */
  public static FileFormat toRead(String name) {
    FileFormat format = Objects.requireNonNullElse(named(name), CsvFormat.CSV);
    if (FileFormat.isGzip(name) && !(format instanceof TextFormat)) {
      throw FileProblems.at(name, "only text files are read from gzip", "unpack it first");
    }
    return format;
  }

  /** Whether a cluster's tasks can read and write the format. The client deals with any other. */
  public static boolean runsOnCluster(FileFormat format) {
    return format instanceof TextFormat || format instanceof ParquetFormat;
  }

  /** Checks the options of a read against the formats of its files. */
  static ReadSettings settings(ReadOptions options, FileListing listing) {
    Set<FileFormat> formats = new HashSet<>();
    listing.files().forEach(file -> formats.add(toRead(file.name())));
    Option.given(options).keySet().forEach(key -> refuseForeign(key, formats, options.location()));
    return ReadSettings.of(options);
  }

  /** Checks the options of a write against its format. */
  public static WriteSettings settings(WriteOptions options, List<Column> columns) {
    String name = Wording.printable(options.location());
    String file = PartsFolder.bare(options.location());
    FileFormat format = named(file);
    boolean gzip = FileFormat.isGzip(file);
    if (format == null
        || !format.writes(extensionOf(file))
        || (gzip && !(format instanceof TextFormat))) {
      List<String> endings =
          ALL.stream()
              .flatMap(each -> each.extensions().stream().filter(each::writes))
              .map("."::concat)
              .toList();
      throw Problem.of("Tenon does not write the format of " + name)
          .exception("end its name in one of " + String.join(", ", endings) + "; text may add .gz");
    }
    Option.given(options)
        .keySet()
        .forEach(key -> refuseForeign(key, Set.of(format), options.location()));
    if (format.hasSheets() && !file.equals(options.location())) {
      throw Problem.of("a workbook cannot be a folder of parts")
          .exception("remove the slash from " + name);
    }
    WriteSettings settings = new WriteSettings(format, gzip, options, List.copyOf(columns));
    format.check(settings);
    return settings;
  }

  private static void refuseForeign(String option, Set<FileFormat> formats, String location) {
    List<FileFormat> owners =
        ALL.stream().filter(format -> format.options().contains(option)).toList();
    if (!owners.isEmpty() && Collections.disjoint(owners, formats)) {
      List<String> kinds = owners.stream().map(FileFormat::description).distinct().toList();
      throw Problem.of(option + ": does not apply to " + Wording.printable(location))
          .exception("it is for " + String.join(" and ", kinds));
    }
  }

  /** In small letters, and before any {@code .gz}. */
  private static String extensionOf(String name) {
    String plain =
        FileFormat.isGzip(name) ? name.substring(0, name.length() - ".gz".length()) : name;
    return plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}
