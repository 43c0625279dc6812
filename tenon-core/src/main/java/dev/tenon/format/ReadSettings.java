package dev.tenon.format;

import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.DateRules;
import dev.tenon.format.grid.CellRange;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.ValueOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.value.Zone;
import dev.tenon.value.spelling.Suffixes;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The options of a read, checked, in a form that can be sent to a cluster.
 *
 * @param neededColumns the only columns whose values matter, or null for all. In any other, a
 *     formula with no saved result is a blank
 */
public record ReadSettings(
    ReadOptions options, CellRules rules, CellRange range, @Nullable List<String> neededColumns)
    implements Serializable {
  public static ReadSettings of(ReadOptions options) {
    ValueOptions values = options.values();
    String zone = zoneOf(values.zone());
    return new ReadSettings(
        options,
        new CellRules(
            values.blanks(),
            DateRules.of(
                values.dateFormat(), zone == null ? null : Zone.of(zone, values.clockChange())),
            values.decimal(),
            new Suffixes(values.suffixes())),
        CellRange.of(options.layout().range(), options.layout()),
        null);
  }

  /** The same for a reader that uses the values of these columns only. */
  public ReadSettings needing(List<String> columns) {
    return new ReadSettings(options, rules, range, List.copyOf(columns));
  }

  private static @Nullable String zoneOf(@Nullable String option) {
    if (option == null) {
      return null;
    }
    try {
      ZoneId zone = ZoneId.of(option).normalized();
      return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    } catch (DateTimeException e) {
      String hint =
          Suggestions.nearest(option, new TreeSet<>(ZoneId.getAvailableZoneIds()))
              .map(name -> "did you mean " + name + "?")
              .orElse("give a name such as Europe/Berlin or UTC, or an offset such as \"+02:00\"");
      throw Problem.of("there is no time zone " + Wording.quoted(option)).exception(hint);
    }
  }
}
