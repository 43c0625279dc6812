package dev.tenon.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.engine.Sink;
import dev.tenon.engine.Workspace;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.grid.CsvWriter;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import dev.tenon.value.CsvQuoting;
import dev.tenon.value.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A write with {@code by}. One pass deals its rows out among scratch files, and each then becomes
 * an output like any other, with the same checks and in the same commit.
 */
final class SplitOutput implements Sink {
  private static final int MOST_VALUES = 1000;

  private final WriteOptions options;
  private final List<Column> columns;
  private final int by;
  private final FileSources files;
  private final Workspace workspace;
  private final Function<WriteOptions, Sink> declare;
  private final Path rowsFile;
  private final List<String> written = new ArrayList<>();

  /** The rows of one value. Its file is open only while a batch of them is added. */
  private final class Share extends OutputStream {
    final WriteOptions write;
    final Path file = workspace.newFile("csv");
    final CsvWriter writer = new CsvWriter(this, ',');
    long rows;

    Share(WriteOptions write) throws IOException {
      this.write = write;
      Files.writeString(file, CsvQuoting.header(columnNames()), UTF_8);
    }

    @Override
    public void write(int one) throws IOException {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
        out.write(bytes, start, length);
      }
    }
  }

  /**
   * Checks what can be known before the values are.
   *
   * @param declare checks the write of one value, and adds it to the run's outputs
   */
  SplitOutput(
      WriteOptions options,
      List<Column> columns,
      FileSources files,
      Function<WriteOptions, Sink> declare) {
    this.options = options;
    this.columns = columns;
    this.by = options.byColumn(columns);
    this.files = files;
    this.workspace = files.workspace();
    this.declare = declare;
    workspace.confinement().check(files.resolve(options.location()), options.location());
    String sheet = new SplitNames(options).of("x").sheet();
    FileFormats.settings(options.at(options.location(), sheet), columns);
    rowsFile = workspace.newFile("csv");
  }

  /** Refuses a {@code *} without {@code by}, and a {@code by} that cannot be done. */
  static void checkOptions(WriteOptions options) {
    boolean starred = options.location().contains("*") || options.sheetOrDefault().contains("*");
    if (options.file().by() == null) {
      if (starred) {
        throw Problem.of("a * in a write needs by:")
            .exception("name the column whose values take its place");
      }
    } else if (!starred) {
      throw Problem.of("by: needs a * in the path or in sheet:")
          .exception("put it where the value goes, as in sales-*.csv or sheet: \"*\"");
    } else if (options.mode() != WriteOptions.Mode.REPLACE) {
      throw Problem.of("by: replaces each file or sheet, and cannot append or upsert")
          .exception(
              "add the rows to one file or dataset, and write that with by: in another pipeline");
    }
  }

  @Override
  public Path rowsFile() {
    return rowsFile;
  }

  @Override
  public List<String> finish(long rows) {
    List<String> counts = new ArrayList<>();
    List<String> remarks = new ArrayList<>();
    try {
      for (Share share : deal()) {
        String name = nameOf(share.write);
        Sink sink = declare.apply(share.write);
        Files.move(share.file, sink.rowsFile(), StandardCopyOption.REPLACE_EXISTING);
        finish(sink, share.rows, name).forEach(note -> remarks.add(name + ": " + note));
        written.add(share.write.location());
        counts.add(name + " (" + Wording.count(share.rows, "row") + ")");
      }
      Files.deleteIfExists(rowsFile);
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    List<String> notes = new ArrayList<>();
    notes.add(
        counts.isEmpty()
            ? "no rows, so nothing was written"
            : Wording.count(counts.size(), options.isPattern() ? "file" : "sheet")
                + ": "
                + Wording.list(counts));
    List<String> others = options.isPattern() ? others() : List.of();
    if (!others.isEmpty()) {
      notes.add("not written by this run, and left in place: " + Wording.list(others));
    }
    notes.addAll(remarks);
    return notes;
  }

  /** A row's number is the one in its own file, so a fault must say which that is. */
  private static List<String> finish(Sink sink, long rows, String name) {
    try {
      return sink.finish(rows);
    } catch (TenonException e) {
      Problem first = e.problems().get(0);
      if (first.hint() == null || first.message().contains(name)) {
        throw e;
      }
      throw Problem.of(name + ": " + first.message()).exception(first.hint());
    }
  }

  private Collection<Share> deal() throws IOException {
    Map<String, Share> shares = new LinkedHashMap<>();
    SplitNames names = new SplitNames(options);
    boolean numbers = columns.get(by).type().kind() == Kind.NUMBER;
    String activity = "writing " + Wording.printable(options.location());
    ScanJob job = new ScanJob(workspace, activity, Files.size(rowsFile));
    try (EngineCsvRecords records = new EngineCsvRecords(rowsFile, job)) {
      for (RowBuffer row; (row = records.next()) != null; ) {
        String value = row.isFilled(by) ? row.text(by) : "";
        // 1.5 and 1.50 are one value, which is named as it first came.
        String key =
            numbers && !value.isEmpty()
                ? new BigDecimal(value).stripTrailingZeros().toString()
                : value;
        Share share = shares.get(key);
        if (share == null) {
          refuseMoreThan(shares.size());
          share = new Share(names.claim(value));
          shares.put(key, share);
        }
        for (int field = 0; field < row.count; field++) {
          share.writer.field(row.bytes, row.starts[field], row.ends[field]);
        }
        share.writer.endRecord();
        share.rows++;
      }
    }
    for (Share share : shares.values()) {
      share.writer.flush();
    }
    return shares.values();
  }

  private void refuseMoreThan(int values) {
    if (values == MOST_VALUES) {
      throw Problem.of(
              Wording.quoted(columns.get(by).name())
                  + " has more than "
                  + Wording.count(MOST_VALUES, "value")
                  + ", which is the most that a write takes for by:")
          .exception("write by a column with fewer values, or filter the rows first");
    }
  }

  @Override
  public List<String> locations() {
    return written.stream().distinct().toList();
  }

  private String nameOf(WriteOptions write) {
    return Wording.printable(options.isPattern() ? write.location() : write.sheetOrDefault());
  }

  private List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  /** The files that match the pattern, but are for no value of this run. */
  private List<String> others() {
    Set<Path> own = written.stream().map(files::resolve).collect(Collectors.toSet());
    Path folder = files.resolve("");
    return new Problems()
        .attempt(() -> files.list(options.location())).orElse(List.of()).stream()
            .map(Path::normalize)
            .filter(file -> !own.contains(file) && !own.contains(file.getParent()))
            .map(file -> folder.relativize(file).toString())
            .toList();
  }
}
