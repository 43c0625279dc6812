package dev.tenon.format.table;

import dev.tenon.engine.Workspace;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.csv.TypedTableGrid;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.value.CsvQuoting;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Makes the side table {@code STEP.skipped} of a read. */
public final class SkippedTable {
  private static final List<TypedTableGrid.Field> FIELDS =
      List.of(
          text("DATA_SOURCE"),
          new TypedTableGrid.Field("line", CellFlags.TYPED, false),
          text("role"),
          text("text"));

  private SkippedTable() {}

  private static TypedTableGrid.Field text(String name) {
    return new TypedTableGrid.Field(name, CellFlags.STRING, true);
  }

  /** The lines that were passed over in reading a source. */
  public static Source of(Source read, String name, Workspace workspace) {
    Path file = workspace.newFile("csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(CsvQuoting.header(FIELDS.stream().map(TypedTableGrid.Field::name).toList()));
      for (List<String> line : read.skippedLines()) {
        out.write(line.stream().map(CsvQuoting::field).collect(Collectors.joining(",", "", "\n")));
      }
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    return TableAssembler.of(
        new TypedTableGrid(name, file, FIELDS),
        ReadOptions.of(name),
        file.toFile().length(),
        workspace);
  }
}
