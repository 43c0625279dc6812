package dev.tenon.plan;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that an engine reads with no guessing: a user's own file where that is already clean, else
 * a copy made for the run.
 *
 * <p>It is UTF-8, with or without a byte-order mark. One header record comes first, and every
 * record has {@code width} fields, quoted as in RFC 4180. Lines all end in LF or all in CRLF, and
 * none is empty. An empty field, quoted or not, is a blank; any other is its cell's text, spelled
 * as its column's kind requires.
 *
 * @param fields for each column of the table, its field in a record, ABSENT or LABEL
 * @param label the value of the source column for these rows, if the table has one
 * @param quoted whether any field below the header may be in quotes
 * @param multiline whether any field holds a line break. DuckDB must then read it on one thread, as
 *     it can take a line within quotes for the start of a record
 * @param longestRecord an upper bound in bytes, the header included
 * @param copy whether the file lasts only as long as the run
 * @param boundaries offsets a few megabytes apart at which a record starts, from the first below
 *     the header to the end of the file
 */
public record CleanCsv(
    Path path,
    char separator,
    int width,
    List<Integer> fields,
    @Nullable String label,
    long rows,
    boolean quoted,
    boolean multiline,
    int longestRecord,
    boolean copy,
    List<Long> boundaries) {

  /** In {@link #fields}: the column holds {@link #label} in every row. */
  public static final int LABEL = -2;

  /** In {@link #fields}: the file lacks the column. */
  public static final int ABSENT = -1;
}
