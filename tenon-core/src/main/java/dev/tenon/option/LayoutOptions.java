package dev.tenon.option;

import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import org.jspecify.annotations.Nullable;

/** Where the table is in a sheet or a file of delimited text. */
public record LayoutOptions(
    @Doc("The line or row that holds the column names, from 1.") @Nullable Integer headerRow,
    @Doc("The cells to read, header included, such as `A5:F15`.") @Nullable String range,
    @Doc("What to do with a last row that is the total of the others.") @Nullable Totals totals)
    implements OptionGroup {
  /** Whether a row of totals is a row of the table. */
  public enum Totals {
    KEEP,
    DROP
  }
}
