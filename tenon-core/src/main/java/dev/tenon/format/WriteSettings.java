package dev.tenon.format;

import dev.tenon.connector.file.PartsFolder;
import dev.tenon.format.csv.CsvDialect;
import dev.tenon.format.csv.DelimitedWriter;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.excel.WorkbookWriter;
import dev.tenon.format.json.JsonWriter;
import dev.tenon.format.parquet.ParquetWriter;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.ColumnTrait;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/**
 * How a write spells its table.
 *
 * @param guards whether text that a spreadsheet would run is put behind an apostrophe
 */
public record WriteSettings(
    Format format, boolean gzip, char separator, boolean guards, List<Column> columns)
    implements Serializable {

  /** Checks the options. */
  public static WriteSettings of(WriteOptions options, List<Column> columns) {
    String name = Wording.printable(options.location());
    String file = PartsFolder.bare(options.location());
    Format format = formatOf(file, name);
    String given = options.separator();
    char separator =
        given != null ? CsvDialect.separatorOf(given) : format == Format.TSV ? '\t' : ',';
    if (given != null && !format.isDelimited()) {
      throw Problem.of("separator: does not apply to " + name)
          .withHint("it is for delimited text")
          .exception();
    } else if (options.sheet() != null && format != Format.XLSX) {
      throw Problem.of("sheet: does not apply to " + name)
          .withHint("it is for .xlsx files")
          .exception();
    } else if (format == Format.XLSX && !file.equals(options.location())) {
      throw Problem.of("a workbook cannot be a folder of parts")
          .withHint("remove the slash from " + name)
          .exception();
    } else if (options.sheet() != null) {
      WorkbookWriter.checkSheetName(options.sheet());
    } else if (format == Format.PARQUET) {
      ParquetWriter.checkNames(columns, name);
    }
    return new WriteSettings(
        format, Format.isGzip(file), separator, !options.keepFormulas(), List.copyOf(columns));
  }

  private static Format formatOf(String file, String name) {
    Format format = Format.of(file);
    boolean writable =
        format != null
            && (format.isText()
                || file.toLowerCase(Locale.ROOT)
                    .endsWith(format == Format.PARQUET ? ".parquet" : ".xlsx"));
    if (format == null || !writable) {
      throw Problem.of("Tenon does not write the format of " + name)
          .withHint(
              "end its name in .csv, .tsv, .txt, .json or .jsonl (each also with .gz), .xlsx or .parquet")
          .exception();
    }
    return format;
  }

  /** Whether a rows file is already what is wanted, provided that nothing in it needs a guard. */
  public boolean isThatOfRowsFiles() {
    // An engine leaves the line of a lone blank empty, and readers pass such lines over.
    boolean loneBlanks = columns.size() == 1 && columns.get(0).type().has(ColumnTrait.BLANKS);
    return format.isDelimited() && !gzip && separator == ',' && !loneBlanks;
  }

  /** Packs what is written to it, if the name asks for that. */
  public OutputStream packing(OutputStream plain) throws IOException {
    return gzip ? new GZIPOutputStream(plain, 1 << 16) : plain;
  }

  /** For a format of text. Gives the number of cells that were guarded. */
  public long writeText(EngineCsvRecords records, OutputStream out) throws IOException {
    if (format.isDelimited()) {
      return DelimitedWriter.write(records, columns, separator, guards, out);
    }
    JsonWriter.write(records, columns, format == Format.JSON, out);
    return 0;
  }
}
