package dev.tenon.format;

import dev.tenon.connector.file.FileListing;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.csv.CsvDialect;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.CellRange;
import dev.tenon.format.typing.KnownSpellings;
import dev.tenon.plan.ReadOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The options of a read, checked. */
public record ReadSettings(
    ReadOptions options,
    CellRules rules,
    CellRange window,
    Charset charset,
    @Nullable Character separator,
    @Nullable String zone,
    KnownSpellings habits) {

  public static ReadSettings of(ReadOptions options, FileListing location) {
    boolean delimited = false;
    boolean workbook = false;
    for (FileListing.Match file : location.files()) {
      Format format = Format.of(file.name());
      delimited |= format == null || format.isDelimited();
      workbook |= format != null && format.isWorkbook();
    }
    refuse(options, options.sheet() != null && !workbook, "sheet", "workbooks");
    refuse(options, options.separator() != null && !delimited, "separator", "delimited text");
    refuse(
        options,
        options.range() != null && !delimited && !workbook,
        "range",
        "workbooks and delimited text");
    refuse(
        options,
        options.headerRow() != null && !delimited && !workbook,
        "header_row",
        "workbooks and delimited text");
    return of(options);
  }

  public static ReadSettings of(ReadOptions options) {
    String separator = options.separator();
    return new ReadSettings(
        options,
        new CellRules(options.blanks(), options.dateFormats(), options.decimal()),
        CellRange.of(options.range(), options.headerRow()),
        TextFile.charsetOf(options.encoding()),
        separator == null ? null : CsvDialect.separatorOf(separator),
        zoneOf(options.zone()),
        new KnownSpellings(""));
  }

  public ReadSettings following(KnownSpellings earlier) {
    return new ReadSettings(options, rules, window, charset, separator, zone, earlier);
  }

  private static void refuse(
      ReadOptions options, boolean misplaced, String option, String formats) {
    if (misplaced) {
      throw Problem.of(option + ": does not apply to " + Wording.printable(options.location()))
          .withHint("it is for " + formats)
          .exception();
    }
  }

  private static @Nullable String zoneOf(@Nullable String option) {
    if (option == null) {
      return null;
    }
    try {
      ZoneId zone = ZoneId.of(option).normalized();
      return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    } catch (DateTimeException e) {
      String hint =
          Suggestions.nearest(option, new TreeSet<>(ZoneId.getAvailableZoneIds()))
              .map(name -> "did you mean " + name + "?")
              .orElse("give a name such as Europe/Berlin or UTC, or an offset such as \"+02:00\"");
      throw Problem.of("there is no time zone " + Wording.quoted(option))
          .withHint(hint)
          .exception();
    }
  }
}
