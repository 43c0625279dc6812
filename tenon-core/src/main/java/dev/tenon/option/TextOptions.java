package dev.tenon.option;

import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import org.jspecify.annotations.Nullable;

/** How a file of text is spelled. */
public record TextOptions(
    @Doc("The character between values; found from the file unless given.")
        @Nullable String separator,
    @Doc(
            "How a quote within quotes is written: doubled, which is `standard`, or after a `backslash`. With `none`, a quote is a plain character.")
        @Nullable Quotes quotes,
    @Doc("The file's encoding, such as `windows-1252`; UTF-8 unless given.")
        @Nullable String encoding,
    @Doc("`keep` leaves the `'` that guards a formula in a CSV file.") @Nullable Formulas formulas)
    implements OptionGroup {
  /** How cells are quoted. */
  public enum Quotes {
    STANDARD,
    BACKSLASH,
    NONE
  }
}
