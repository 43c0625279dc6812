package dev.tenon.format.grid;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a grid found.
 *
 * @param header the names by field, trimmed; empty where there is none
 * @param file the rows as they were read, if some file holds them in a form that an engine takes
 */
public record GridScan(
    List<String> header, GridSurvey survey, @Nullable CleanFile file, NoteCounts notes)
    implements Serializable {}
