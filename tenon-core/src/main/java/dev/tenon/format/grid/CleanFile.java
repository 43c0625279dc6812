package dev.tenon.format.grid;

import java.nio.file.Path;
import java.util.List;

/**
 * A file that is laid out as a {@code CleanCsv} must be, however its cells are spelled.
 *
 * @param boundaries offsets at which a record starts, from the first below the header, and lastly
 *     the file's size
 */
public record CleanFile(
    Path path,
    char separator,
    int width,
    boolean quoted,
    boolean multiline,
    int longestRecord,
    boolean copy,
    List<Long> boundaries) {}
