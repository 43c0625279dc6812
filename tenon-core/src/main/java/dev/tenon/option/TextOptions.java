package dev.tenon.option;

import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import org.jspecify.annotations.Nullable;

/** How a file of text is spelled. */
public record TextOptions(
    @Doc("The character between values; found from the file unless given.")
        @Nullable String separator,
    @Doc("The file's encoding, such as `windows-1252`; UTF-8 unless given.")
        @Nullable String encoding,
    @Doc("`keep` leaves the `'` that guards a formula in a CSV file.") @Nullable Formulas formulas)
    implements OptionGroup {}
