package dev.tenon.format.table;

import dev.tenon.engine.Workspace;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Source;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The first rows of a source, with the types of all of them. */
public record FirstRowsSource(Source all, List<CleanCsv> parts) implements SourceSubset {

  /** At least so many rows: it is cut at the next place where its file can be split. */
  public static FirstRowsSource of(Source source, long rows, Workspace workspace) {
    List<CleanCsv> parts = new ArrayList<>();
    long left = rows;
    for (Iterator<CleanCsv> rest = source.parts().iterator(); rest.hasNext() && left > 0; ) {
      CleanCsv part = rest.next();
      parts.add(part.rows() <= left ? part : cut(part, left, workspace));
      left -= part.rows();
    }
    return new FirstRowsSource(source, parts);
  }

  private static CleanCsv cut(CleanCsv part, long wanted, Workspace workspace) {
    List<Long> boundaries = new ArrayList<>();
    long rows = 0;
    for (Iterator<CsvCursor.Range> ranges = CsvCursor.ranges(part).iterator();
        ranges.hasNext() && rows < wanted; ) {
      CsvCursor.Range range = ranges.next();
      try (CsvCursor cursor = new CsvCursor(part, range)) {
        while (cursor.next()) {
          rows++;
        }
      }
      boundaries.addAll(
          boundaries.isEmpty() ? List.of(range.start(), range.end()) : List.of(range.end()));
    }
    Path copy = workspace.newFile("csv");
    try (FileChannel from = FileChannel.open(part.path());
        FileChannel to =
            FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      long end = Math.min(from.size(), boundaries.get(boundaries.size() - 1));
      for (long at = 0; at < end; ) {
        at += from.transferTo(at, end - at, to);
      }
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    return new CleanCsv(
        copy,
        part.separator(),
        part.width(),
        part.fields(),
        part.label(),
        rows,
        part.quoted(),
        part.multiline(),
        part.longestRecord(),
        true,
        boundaries);
  }

  @Override
  public String place(long row, int column) {
    return all.place(row, column);
  }
}
