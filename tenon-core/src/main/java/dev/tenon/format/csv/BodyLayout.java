package dev.tenon.format.csv;

import dev.tenon.format.grid.CellRange;
import java.io.Serializable;

/**
 * How to read the rows below a text file's header.
 *
 * @param named the header's cells
 * @param width the cells in a row: more than are named if every row ends in a spare separator
 * @param dropGuards whether an apostrophe before formula-like text is dropped
 */
record BodyLayout(
    TextFile file, CsvDialect dialect, CellRange window, int named, int width, boolean dropGuards)
    implements Serializable {}
