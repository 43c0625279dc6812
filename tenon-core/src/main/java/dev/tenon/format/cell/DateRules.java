package dev.tenon.format.cell;

import dev.tenon.value.SerialDates;
import dev.tenon.value.Zone;
import dev.tenon.yaml.PerColumn;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the options of a read say about dates. Cells are surveyed before columns have names, so each
 * is surveyed under the common formats and under each of the {@link #alternatives}.
 *
 * @param common the formats for any column
 */
public record DateRules(List<String> common, PerColumn formats, @Nullable Zone zone)
    implements Serializable {
  public static final DateRules NONE = of(null, null);

  /** Serial numbers look like amounts, so {@code excel} is never a common format. */
  public static DateRules of(@Nullable PerColumn given, @Nullable Zone zone) {
    PerColumn formats = given == null ? PerColumn.all(List.of()) : given;
    List<String> common =
        formats.others().stream().filter(format -> !SerialDates.isFormat(format)).toList();
    return new DateRules(common, formats, zone);
  }

  /** The other lists of formats that some column may have. */
  List<List<String>> alternatives() {
    return Stream.concat(formats.named().values().stream(), Stream.of(formats.others()))
        .filter(list -> !list.equals(common))
        .distinct()
        .toList();
  }

  @Nullable ZoneRules changingClocks() {
    ZoneRules rules =
        zone == null || zone.change() != null ? null : ZoneId.of(zone.id()).getRules();
    return rules == null || rules.isFixedOffset() ? null : rules;
  }
}
