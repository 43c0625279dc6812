package dev.tenon.step;

import dev.tenon.plan.WriteOptions;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(
    "Writes a file in the format that its name gives, and passes its rows on. All of a run's files"
        + " are put in place together, once every step has succeeded.")
public record Write(
    @Required @Doc("A path, relative to the pipeline. Folders are created.") Text write,
    @Doc(FROM) @Nullable Text from,
    @Doc("The sheet of a workbook. Several steps may each write one.") @Nullable Text sheet,
    @Doc("The character between values.") @Nullable Text separator,
    @Doc("`keep` writes text that a spreadsheet would run as a formula without a `'` before it.")
        @Nullable Formulas formulas,
    @Doc("What becomes of the rows that are there already.") WriteOptions.@Nullable Mode mode,
    @Doc("For `upsert`, the columns that say which row a new one replaces.") List<Text> key)
    implements Step {

  /** Whether text that looks like a formula is guarded in a CSV file. */
  public enum Formulas {
    GUARD,
    KEEP
  }

  @Override
  public Lowered lower(Scope scope) {
    Input input = scope.input(from);
    scope.evidence().add(Link.passing(input, input.identity()));
    return Lowered.of(input.table(), Fates.allKept(input));
  }

  public WriteOptions options() {
    return new WriteOptions(
        write.value(),
        Text.valueOf(sheet),
        Text.valueOf(separator),
        formulas == Formulas.KEEP,
        mode == null ? WriteOptions.Mode.REPLACE : mode,
        key.stream().map(Text::value).toList());
  }
}
