package dev.tenon.option;

import dev.tenon.value.DeclaredType;
import dev.tenon.value.Zone;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import dev.tenon.yaml.PerColumn;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How cells become typed columns, wherever they come from. */
public record ValueOptions(
    @Doc("The time zone of dates and times that have none, such as `Europe/Berlin`.")
        @Nullable String zone,
    @Doc("Which of two instants a time means, if the zone's clocks skipped or repeated it.")
        Zone.@Nullable ClockChange clockChange,
    @Doc("How dates are spelled, such as `dd/MM/yyyy`, in all columns or in each.")
        @Nullable PerColumn dateFormat,
    @Doc("The decimal mark: `.` or `,`.") @Nullable String decimal,
    @Doc("What a number with each suffix is multiplied by, such as `{DR: -1, CR: 1, k: 1000}`.")
        Map<String, String> suffixes,
    @Doc("More words that mean blank.") List<String> blanks,
    @Doc("The types of some columns. A value that does not fit is an error.")
        Map<String, DeclaredType> types,
    @Doc("New names for columns, in each file that has them.") Map<String, String> rename,
    @Doc(MissingColumns.DOC) @Nullable MissingColumns missing)
    implements OptionGroup {}
