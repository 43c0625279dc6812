package dev.tenon.format;

import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.value.Column;
import java.nio.file.Path;
import java.util.List;

/**
 * The table that an append or an upsert adds to, as it was found in its file. It has a header, and
 * no totals or notes below its last row. For an append of no new column to a large text file, the
 * grids hold only the file's start and end.
 *
 * @param file the user's own, which must not be changed
 * @param opened the grid that the format's {@code open} gave, which has been scanned
 * @param body the same without the lines that are no rows; its cells are spelled as in the file
 * @param survey what the body's cells look like
 * @param columns the first of those that are written, in the same order
 * @param fields for each of the columns, its field in a row of the grids
 * @param settings those that it was read with
 */
public record ExistingTable(
    Path file,
    Grid opened,
    Grid body,
    GridSurvey survey,
    List<Column> columns,
    List<Integer> fields,
    ReadSettings settings) {}
