package dev.tenon.format.excel;

import dev.tenon.option.WriteOptions;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import java.util.List;

/** Which sheet a write means, and whether Excel takes its name. */
final class SheetNames {
  private static final int LONGEST_NAME = 31;

  private SheetNames() {}

  /** Refuses a name that Excel would. */
  static void check(String name) {
    if (name.isBlank()
        || name.length() > LONGEST_NAME
        || name.startsWith("'")
        || name.endsWith("'")
        || name.chars()
            .anyMatch(character -> character < ' ' || "\\/?*[]:".indexOf(character) >= 0)) {
      throw Problem.of(Wording.quoted(name) + " cannot be the name of a sheet")
          .exception(
              "Excel takes up to 31 characters, none of \\ / ? * [ ] : and no apostrophe at either end");
    } else if (name.equalsIgnoreCase("History")) {
      throw Problem.of(Wording.quoted(name) + " cannot be the name of a sheet")
          .exception("Excel keeps that name for itself");
    }
  }

  /** The sheet that a write means, in a workbook that had these before the run. */
  static String sheetFor(WriteOptions options, List<String> names) {
    if (options.sheet() == null && names.size() > 1) {
      throw Problem.of(
              Wording.printable(options.location()) + " has several sheets: " + Wording.list(names))
          .withFixes(
              "add %s to the write",
              names.stream()
                  .map(each -> Fix.of("Write the sheet " + Wording.quoted(each), "sheet", each))
                  .toArray(Fix[]::new))
          .exception();
    }
    return options.sheet() == null && names.size() == 1 ? names.get(0) : options.sheetOrDefault();
  }
}
