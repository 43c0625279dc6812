package dev.tenon.format;

import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** How a write spells its table, in a form that can be sent to a cluster. */
public record WriteSettings(
    FileFormat format, boolean gzip, WriteOptions options, List<Column> columns)
    implements Serializable {
  /** The output, as messages give it. */
  public String name() {
    return Wording.printable(options.location());
  }

  /** Packs what is written to it, if the name asks for that. */
  public OutputStream packing(OutputStream plain) throws IOException {
    return gzip ? new GZIPOutputStream(plain, 1 << 16) : plain;
  }
}
