package dev.tenon.format;

import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * How a write spells its table, in a form that can be sent to a cluster.
 *
 * @param spelling for delimited text, what overrules the options; else null
 */
public record WriteSettings(
    FileFormat format,
    boolean gzip,
    WriteOptions options,
    List<Column> columns,
    @Nullable CsvSpelling spelling)
    implements Serializable {
  /** A copy that spells delimited text in this way, whatever the options say. */
  public WriteSettings spelled(CsvSpelling other) {
    return new WriteSettings(format, gzip, options, columns, other);
  }

  /** The output, as messages give it. */
  public String name() {
    return Wording.printable(options.location());
  }

  /** Packs what is written to it, if the name asks for that. */
  public OutputStream packing(OutputStream plain) throws IOException {
    return gzip ? new GZIPOutputStream(plain, 1 << 16) : plain;
  }
}
