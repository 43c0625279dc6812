package dev.tenon.option;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the table is in a sheet or a file of delimited text, and what its other lines are. */
public record LayoutOptions(
    @Doc(
            "The line or row that holds the column names, from 1; a list of them for a header of several rows; or `none`.")
        List<String> headerRow,
    @Doc("The line or row at which the data starts.") @Nullable Integer firstRow,
    @Doc("The names of the columns, by position.") List<String> names,
    @Doc("The cells to read, header included, such as `A5:F15`.") @Nullable String range,
    @Doc("What to do with totals, subtotals and balances among the rows.") @Nullable Totals totals,
    @Doc(
            "What to do with captions between the rows. `column` puts each beside the rows below it, in a last column `caption`.")
        @Nullable Captions captions)
    implements OptionGroup {
  /** The options that only sheets and delimited text take. */
  public static final Set<String> KEYS =
      Set.of("header_row", "first_row", "names", "range", "captions");

  /** Whether a total is a row of the table. */
  public enum Totals {
    KEEP,
    DROP
  }

  /** What becomes of a line that heads a group of rows. */
  public enum Captions {
    DROP,
    COLUMN,
    KEEP
  }

  public boolean hasNoHeader() {
    return headerRow.size() == 1 && headerRow.get(0).equalsIgnoreCase("none");
  }

  /** The header's lines from the top down; none unless the read names them. */
  public List<Long> headerLines() {
    List<Long> lines = new ArrayList<>();
    for (String line : hasNoHeader() ? List.<String>of() : headerRow) {
      if (!line.matches("0*[1-9][0-9]{0,8}")
          || (!lines.isEmpty() && Long.parseLong(line) <= lines.get(lines.size() - 1))) {
        throw Problem.of("header_row cannot be " + Wording.quoted(String.join(", ", headerRow)))
            .exception("give a whole number from 1, rising ones such as [3, 4], or none");
      }
      lines.add(Long.valueOf(line));
    }
    return lines;
  }

  /** The first line that can be part of the table, by these options. */
  public long firstLine() {
    if (hasNoHeader()) {
      return firstRow == null ? 1 : firstRow;
    }
    return headerRow.isEmpty() ? 1 : headerLines().get(0);
  }
}
