package dev.tenon.format.table;

import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.CleanCopy;
import dev.tenon.format.grid.CleanFile;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.format.typing.CellNormalizer;
import dev.tenon.format.typing.TypedColumn;
import dev.tenon.plan.CleanCsv;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each part a clean file: the one it has, if no cell needs respelling, else a new copy. */
final class CleanParts {

  private final List<TablePart> parts;
  private final PartAlignment lineup;
  private final List<TypedColumn> columns;
  private final ScanJob job;

  CleanParts(List<TablePart> parts, PartAlignment lineup, List<TypedColumn> columns, ScanJob job) {
    this.parts = parts;
    this.lineup = lineup;
    this.columns = columns;
    this.job = job;
  }

  List<CleanCsv> make() {
    return job.map(parts.size(), this::make);
  }

  private CleanCsv make(int index) {
    TablePart part = parts.get(index);
    CleanFile file = part.scan().file();
    List<Integer> fields = new ArrayList<>();
    List<Integer> present = new ArrayList<>();
    for (int column = 0; column < lineup.width(); column++) {
      fields.add(lineup.field(index, column));
      if (fields.get(column) >= 0) {
        present.add(column);
        file = columns.get(column).isClean(index) ? file : null;
      }
    }
    if (file == null) {
      file = CleanCopy.join(job.map(part.grid().pieces(), piece -> copy(index, piece, present)));
      for (int field = 0; field < present.size(); field++) {
        fields.set(present.get(field), field);
      }
    }
    String label = lineup.isSource(lineup.width() - 1) ? part.label() : null;
    return new CleanCsv(
        file.path(),
        file.separator(),
        file.width(),
        List.copyOf(fields),
        label,
        part.rows(),
        file.quoted(),
        file.multiline(),
        file.longestRecord(),
        file.copy(),
        file.boundaries());
  }

  private CleanFile copy(int part, int piece, List<Integer> present) {
    int[] fields = new int[present.size()];
    @Nullable CellNormalizer[] respellers = new CellNormalizer[fields.length];
    for (int i = 0; i < fields.length; i++) {
      TypedColumn column = columns.get(present.get(i));
      fields[i] = lineup.field(part, present.get(i));
      respellers[i] =
          column.isClean(part)
              ? null
              : new CellNormalizer(column.respelling(part), new CellNormalizer.Tally());
    }
    try (RowReader rows = parts.get(part).grid().rows(piece, job);
        CleanCopy copy = new CleanCopy(job.newFile(), fields.length)) {
      for (RowBuffer row; (row = rows.next()) != null; ) {
        write(row, fields, respellers, copy);
      }
      for (int i = 0; i < fields.length; i++) {
        CellNormalizer respeller = respellers[i];
        if (respeller != null) {
          columns.get(present.get(i)).add(respeller.tally());
        }
      }
      return copy.finish();
    }
  }

  private static void write(
      RowBuffer row, int[] fields, @Nullable CellNormalizer[] respellers, CleanCopy copy) {
    for (int i = 0; i < fields.length; i++) {
      CellNormalizer respeller = respellers[i];
      if (respeller == null) {
        copy.field(row, fields[i]);
      } else {
        respeller.respell(row);
        copy.field(respeller.bytes(), respeller.start(), respeller.end());
      }
    }
    copy.endRecord();
  }
}
