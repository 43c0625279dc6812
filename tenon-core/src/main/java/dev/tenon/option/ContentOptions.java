package dev.tenon.option;

import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What kind of file is read, and which part of it. */
public record ContentOptions(
    @Doc("The file's format, whatever its name says.") @Nullable Format format,
    @Doc(
            "The sheets of a workbook: names, patterns such as `\"Store *\"` or `\"*\"`, and `\"!Targets\"` to leave one out.")
        List<String> sheet,
    @Doc("In JSON, the path to the list that holds the rows, such as `data.items`.")
        @Nullable String rows)
    implements OptionGroup {
  /** A format, by its usual extension. */
  public enum Format {
    CSV,
    TSV,
    JSON,
    JSONL,
    XLSX,
    XLS,
    PARQUET
  }

  public boolean takesSeveralSheets() {
    return sheet.size() > 1 || sheet.stream().anyMatch(name -> name.contains("*"));
  }
}
