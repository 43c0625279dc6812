package dev.tenon.connector.file.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.format.WriteSettings;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.ByteRange;
import dev.tenon.format.csv.CsvFormat;
import dev.tenon.format.csv.DelimitedWriter;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.csv.TextFormat;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.parquet.ClusterParquet;
import dev.tenon.format.parquet.ParquetSchema;
import dev.tenon.value.Column;
import dev.tenon.value.CsvQuoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has a cluster make an output from the rows that it holds. A task makes each part as a file that
 * can stand alone, and for an output of one file a last task joins them.
 *
 * @param name the output's, for messages
 * @param aside the folder for the finished files; null for the work directory
 */
public record DistributedWriter(
    WriteSettings settings, ClusterParquet parquet, String name, @Nullable Address aside)
    implements Serializable {

  private record Made(Address file, long guards) implements Serializable {}

  /** Work on files that tasks do. */
  private interface Work<T> extends Serializable {
    T run(int index, ScanJob job) throws IOException;
  }

  /** Gives the files in order: just one, unless parts are wanted. */
  public List<Address> write(
      List<EngineOutputPart> rows, boolean inParts, NoteCounts notes, ScanJob job) {
    return settings.format() instanceof TextFormat
        ? writeText(rows, inParts, notes, job)
        : writeParquet(rows, inParts, notes, job);
  }

  private List<Address> writeParquet(
      List<EngineOutputPart> rows, boolean inParts, NoteCounts notes, ScanJob job) {
    List<ParquetSchema> schemas =
        runTasks(
            job,
            rows.size(),
            (index, there) -> {
              try (EngineCsvRecords records = rows.get(index).records(there)) {
                return ParquetSchema.of(records, settings.columns());
              }
            });
    ParquetSchema schema = schemas.get(0);
    schemas.stream().skip(1).forEach(schema::add);
    notes.add(Note.KEPT_AS_TEXT, schema.valuesKeptAsText());
    boolean last = inParts || rows.size() == 1;
    List<Address> parts =
        runTasks(
            job,
            rows.size(),
            (index, there) -> {
              Address file = newFile(last, there);
              try (EngineCsvRecords records = rows.get(index).records(there)) {
                parquet.write(records, schema, file);
              }
              return file;
            });
    return last
        ? parts
        : runTasks(
            job,
            1,
            (index, there) -> {
              Address file = newFile(true, there);
              parquet.join(parts, schema, file);
              return file;
            });
  }

  private List<Address> writeText(
      List<EngineOutputPart> rows, boolean inParts, NoteCounts notes, ScanJob job) {
    boolean last = inParts || rows.size() == 1;
    List<Address> parts;
    long headerBytes;
    if (areAsWanted(rows, job)) {
      parts = rows.stream().map(EngineOutputPart::file).toList();
      headerBytes = CsvQuoting.header(columnNames()).getBytes(UTF_8).length;
      if (last && aside != null) {
        return runTasks(
            job, rows.size(), (index, there) -> join(List.of(rows.get(index).file()), 0, there));
      }
    } else {
      List<Made> made =
          runTasks(job, rows.size(), (index, there) -> spell(rows, index, last, there));
      parts = made.stream().map(Made::file).toList();
      long repeated = (made.size() - 1) * framing().guards();
      headerBytes = framing().headBytes();
      notes.add(Note.GUARDS_ADDED, made.stream().mapToLong(Made::guards).sum() - repeated);
    }
    return last ? parts : runTasks(job, 1, (index, there) -> join(parts, headerBytes, there));
  }

  private List<String> columnNames() {
    return settings.columns().stream().map(Column::name).toList();
  }

  private boolean areAsWanted(List<EngineOutputPart> rows, ScanJob job) {
    if (!(settings.format() instanceof CsvFormat csv) || !csv.isSpelledLikeEngineOutput(settings)) {
      return false;
    }
    return settings.options().keepFormulas()
        || !DelimitedWriter.mayNeedGuard(settings.columns())
        || !runTasks(
                job,
                rows.size(),
                (index, there) ->
                    DelimitedWriter.mayNeedGuard(rows.get(index).file(), settings.columns()))
            .contains(true);
  }

  private TextFormat.Framing framing() {
    return ((TextFormat) settings.format()).framing(settings);
  }

  private Made spell(List<EngineOutputPart> parts, int index, boolean last, ScanJob job)
      throws IOException {
    Address file = newFile(last, job);
    try (EngineCsvRecords records = parts.get(index).records(job);
        OutputStream plain = file.create();
        OutputStream out = last ? settings.packing(plain) : plain) {
      records.numberAfter(parts.stream().limit(index).mapToLong(EngineOutputPart::rows).sum());
      return new Made(file, ((TextFormat) settings.format()).write(records, settings, out));
    }
  }

  /** Each part has a header, or else the brackets of a JSON array, that the whole has just once. */
  private Address join(List<Address> parts, long head, ScanJob job) throws IOException {
    TextFormat.Framing framing = framing();
    long tail = framing.tail().getBytes(UTF_8).length;
    Address file = newFile(true, job);
    byte[] buffer = new byte[1 << 20];
    try (OutputStream plain = file.create();
        OutputStream out = settings.packing(plain)) {
      for (int index = 0; index < parts.size(); index++) {
        Address part = parts.get(index);
        boolean more = index + 1 < parts.size();
        try (InputStream in =
            new ByteRange(part, index == 0 ? 0 : head, part.size() - (more ? tail : 0))) {
          for (int read; (read = in.read(buffer)) >= 0; job.advance(read)) {
            out.write(buffer, 0, read);
          }
        }
        if (more) {
          out.write(framing.between().getBytes(UTF_8));
        }
      }
    }
    return file;
  }

  private Address newFile(boolean finished, ScanJob job) {
    return finished && aside != null ? aside.freshChild() : job.newAddress();
  }

  private <T> List<T> runTasks(ScanJob job, int count, Work<T> work) {
    return job.spread(
        count,
        (index, there) -> {
          try {
            return work.run(index, there);
          } catch (IOException e) {
            throw FileProblems.cannotWrite(name, e);
          }
        });
  }
}
