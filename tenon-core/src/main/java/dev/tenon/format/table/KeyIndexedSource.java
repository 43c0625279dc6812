package dev.tenon.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.engine.Workspace;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import dev.tenon.plan.WantedKeys;
import dev.tenon.problem.Problem;
import dev.tenon.problem.TenonException;
import dev.tenon.value.Column;
import dev.tenon.value.CsvQuoting;
import dev.tenon.value.Kind;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A reference in memory, which gives the few rows that an increment's keys might match. */
public final class KeyIndexedSource {
  private static final int ROW_OVERHEAD = 40;

  private final List<byte[]> records = new ArrayList<>();

  /** In order: each row's hash above its number. */
  private final long[] entries;

  private long blankKeys;
  private int longest;
  private boolean quoted;
  private boolean multiline;

  /** Reads the parts through. */
  public KeyIndexedSource(List<CleanCsv> parts, List<Integer> keys) {
    entries = new long[Math.toIntExact(parts.stream().mapToLong(CleanCsv::rows).sum())];
    StringBuilder record = new StringBuilder();
    for (CleanCsv part : parts) {
      walk(part, cursor -> add(part, cursor, keys, record));
    }
    if (records.size() != entries.length) {
      throw changed();
    }
    Arrays.sort(entries);
  }

  /** Whether so many rows and bytes may be held, within an eighth of this much memory. */
  public static boolean fits(long rows, long bytes, long memory) {
    return rows < Integer.MAX_VALUE / 2 && bytes + rows * ROW_OVERHEAD < memory / 8;
  }

  /** Dates have spellings that match and that no hash of their text would bring together. */
  public static boolean canHash(Column key) {
    return List.of(Kind.TEXT, Kind.NUMBER, Kind.BOOLEAN, Kind.EMPTY).contains(key.type().kind());
  }

  private void add(CleanCsv part, CsvCursor cursor, List<Integer> keys, StringBuilder record) {
    if (records.size() == entries.length) {
      throw changed();
    }
    int hash = 0;
    boolean blank = false;
    for (int key : keys) {
      String cell = cell(part, cursor, key);
      hash = KeyHash.of(hash, cell);
      blank |= cell.isEmpty();
    }
    blankKeys += blank ? 1 : 0;
    entries[records.size()] = (long) hash << 32 | records.size();
    // A first field that no column uses keeps a row of one blank from being an empty line.
    record.setLength(0);
    record.append('0');
    for (int column = 0; column < part.fields().size(); column++) {
      append(cell(part, cursor, column), record.append(','));
    }
    byte[] bytes = record.append('\n').toString().getBytes(UTF_8);
    longest = Math.max(longest, bytes.length);
    records.add(bytes);
  }

  private static TenonException changed() {
    return Problem.of("a file changed while it was being read")
        .exception("run again once it is complete");
  }

  private void append(String cell, StringBuilder record) {
    String field = CsvQuoting.field(cell);
    quoted |= field.length() > cell.length();
    multiline |= cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
    record.append(field);
  }

  private static String cell(CleanCsv part, CsvCursor cursor, int column) {
    int field = part.fields().get(column);
    return field >= 0
        ? cursor.text(field)
        : field == CleanCsv.LABEL ? String.valueOf(part.label()) : "";
  }

  private static void walk(CleanCsv part, Consumer<CsvCursor> visitor) {
    for (CsvCursor.Range range : CsvCursor.ranges(part)) {
      try (CsvCursor cursor = new CsvCursor(part, range)) {
        while (cursor.next()) {
          visitor.accept(cursor);
        }
      }
    }
  }

  /**
   * At least the rows that the keys match, in their order.
   *
   * @param all the table that this was made from
   */
  public Source matching(Source all, WantedKeys keys, Workspace workspace) {
    BitSet wanted = new BitSet(entries.length);
    for (CleanCsv part : keys.parts().get(0).source().parts()) {
      walk(
          part,
          cursor -> {
            int hash = 0;
            for (WantedKeys.Part key : keys.parts()) {
              hash = KeyHash.of(hash, cell(part, cursor, key.sourceColumn()));
            }
            mark(hash, wanted);
          });
    }
    return new Matching(
        all,
        List.of(write(wanted, all.columns().size(), workspace)),
        wanted,
        new Source.Whole(entries.length, blankKeys));
  }

  private void mark(int hash, BitSet wanted) {
    int found = Arrays.binarySearch(entries, (long) hash << 32);
    for (int entry = found < 0 ? -found - 1 : found;
        entry < entries.length && entries[entry] >> 32 == hash && !wanted.get((int) entries[entry]);
        entry++) {
      wanted.set((int) entries[entry]);
    }
  }

  private CleanCsv write(BitSet wanted, int columns, Workspace workspace) {
    Path path = workspace.newFile("csv");
    byte[] header = ("c" + ",c".repeat(columns) + "\n").getBytes(UTF_8);
    long size = header.length;
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16)) {
      out.write(header);
      for (int row = wanted.nextSetBit(0); row >= 0; row = wanted.nextSetBit(row + 1)) {
        out.write(records.get(row));
        size += records.get(row).length;
      }
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    List<Integer> fields = IntStream.rangeClosed(1, columns).boxed().toList();
    return new CleanCsv(
        path,
        ',',
        columns + 1,
        fields,
        null,
        wanted.cardinality(),
        quoted,
        multiline,
        Math.max(longest, header.length),
        true,
        List.of((long) header.length, size));
  }

  private record Matching(Source all, List<CleanCsv> parts, BitSet chosen, Source.Whole whole)
      implements SourceSubset {

    @Override
    public String place(long row, int column) {
      return all.place(chosen.stream().skip(row).findFirst().orElseThrow(), column);
    }
  }
}
