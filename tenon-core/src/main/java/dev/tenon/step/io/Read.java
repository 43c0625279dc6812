package dev.tenon.step.io;

import dev.tenon.plan.DatabaseQuery;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.StepSources;
import dev.tenon.plan.Table;
import dev.tenon.plan.TopicOptions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.Input;
import dev.tenon.step.InputUse;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowScope;
import dev.tenon.step.Scope;
import dev.tenon.step.Step;
import dev.tenon.step.StepEffects;
import dev.tenon.step.reshape.Union;
import dev.tenon.value.DeclaredType;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Text;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc(
    "Reads a file, all the files that match a pattern as one table, a dataset, a database table or a Kafka topic."
        + " For a topic, `STEP.rejected` holds the messages that cannot be read.")
public record Read(
    @Required
        @Doc(
            "A path or a pattern such as `months/*.xlsx`, relative to the pipeline; `dataset:REPOSITORY/NAME`, with `@N` for a version; `table:CONNECTION/TABLE`; or `kafka:CONNECTION/TOPIC`.")
        Text read,
    @Doc("The sheet of a workbook, or `\"*\"` for all of them.") @Nullable Text sheet,
    @Doc("The line or row that holds the column names, from 1.") @Nullable Integer headerRow,
    @Doc("The cells to read, header included, such as `A5:F15`.") @Nullable Text range,
    @Doc("The time zone of dates and times that have none, such as `Europe/Berlin`.")
        @Nullable Text zone,
    @Doc("The character between values; found from the file unless given.")
        @Nullable Text separator,
    @Doc("The file's encoding, such as `windows-1252`; UTF-8 unless given.")
        @Nullable Text encoding,
    @Doc("How dates are spelled, such as `dd/MM/yyyy`.") List<Text> dateFormat,
    @Doc("The decimal mark: `.` or `,`.") @Nullable Text decimal,
    @Doc("More words that mean blank.") List<Text> blanks,
    @Doc("The types of some columns. A value that does not fit is an error.")
        List<Entry<DeclaredType>> types,
    @Doc("New names for columns, in each file that has them.") List<Entry<Text>> rename,
    @Doc("What to do with a last row that is the total of the others.") @Nullable Totals totals,
    @Doc(Union.MISSING) Union.@Nullable Missing missing,
    @Doc(Union.SOURCE_COLUMN) @Nullable Text sourceColumn,
    @Doc("`keep` leaves the `'` that guards a formula in a CSV file.")
        Write.@Nullable Formulas formulas,
    @Doc("For `table:CONNECTION`, a query in the database's own SQL.") @Nullable Code query,
    @Doc(
            "`true` reads only the files or messages that no successful run has read. For a table, a column: the rows past its last value.")
        @Nullable Text incremental,
    @Doc("Reads incrementally, and moves each file to this folder once the run has succeeded.")
        @Nullable Text archive,
    @Doc("Reads the source once, and keeps that copy until `run --refresh`.") boolean static_,
    @Doc(
            "Where a topic is first read from: `earliest`, the default, `latest`, or a time such as `2024-01-31T09:00:00Z`.")
        @Nullable Text start,
    @Doc(
            "For a topic, which of `key`, `partition`, `offset` and `time` to give, as the columns `_key` and so on.")
        List<Text> metadata,
    @Doc(
            "The most messages of a topic that one increment of `run --watch` takes; 500,000 unless given.")
        @Nullable Integer batchSize,
    @Doc(
            "What to do when a topic has deleted messages that were not yet read: `stop`, the default, or `skip` them and say so.")
        @Nullable Lost lost)
    implements Step {

  /** A totals row is one or the other. */
  public enum Totals {
    KEEP,
    DROP
  }

  /** Messages may be lost to a topic's retention. */
  public enum Lost {
    STOP,
    SKIP
  }

  @Override
  public List<InputUse> inputs() {
    return List.of();
  }

  @Override
  public Lowered lower(Scope scope) {
    StepSources.Intake intake = open(scope);
    StepEffects effects = scope.effects();
    effects.notes().addAll(intake.notes());
    effects.read(intake.fresh());
    Table table = Table.scan(scope.name(), intake.fresh());
    StepEffects.Saving saving = new StepEffects.Saving(table, null);
    boolean needsAll = isIncremental() && scope.rowScope() == RowScope.WHOLE;
    Source earlier = intake.earlier();
    if (earlier != null) {
      Input fresh = new Input(read.value(), scope.name(), table, table.identity(), read.span());
      AppendedRows.Rules rules = new AppendedRows.Rules(missingIsBlank(), types, true);
      AppendedRows addition =
          new AppendedRows(scope, "what was read before", earlier, fresh, rules);
      saving = addition.saving();
      table = needsAll ? saving.whole() : addition.added();
      if (needsAll) {
        effects.read(new ConcatenatedSource(earlier, intake.fresh(), table.schema()));
        table = UpdatedRows.latest(scope, table, intake.fresh().updates().key());
      }
    }
    if (needsAll && intake.keeping() == StepSources.Keeping.TOO_LATE) {
      sayRowsAreGone(scope);
    } else if (needsAll || intake.keeping() == StepSources.Keeping.KEEPS) {
      effects.save(saving);
    }
    return Lowered.of(table);
  }

  private void sayRowsAreGone(Scope scope) {
    if (scope.isInspecting()) {
      scope.effects().notes().add("the rows of earlier runs were not kept, and are left out");
      return;
    }
    scope.report(
        read.problem(
                "a step now needs every row of "
                    + Wording.printable(scope.name())
                    + ", but those of earlier runs were not kept")
            .withHint(
                (archive == null ? "" : "move the archived files back, then ")
                    + "run with --reset to read it all again"));
  }

  private StepSources.Intake open(Scope scope) {
    try {
      return scope.sources().read(scope.name());
    } catch (TenonException e) {
      throw e.orAt(read.span().place());
    }
  }

  @Override
  public boolean isIncremental() {
    return increments() != null;
  }

  private @Nullable String increments() {
    if (incremental != null && !incremental.value().equalsIgnoreCase("false")) {
      return incremental.value().equalsIgnoreCase("true") ? "true" : incremental.value();
    }
    return archive == null ? null : "true";
  }

  public ReadOptions options() {
    return new ReadOptions(
        read.value(),
        Text.valueOf(sheet),
        headerRow,
        Text.valueOf(range),
        Text.valueOf(zone),
        Text.valueOf(separator),
        Text.valueOf(encoding),
        dateFormat.stream().map(Text::value).toList(),
        Text.valueOf(decimal),
        blanks.stream().map(Text::value).toList(),
        Entry.toMap(types, Function.identity()),
        Entry.toMap(rename, Text::value),
        totals == null ? null : totals == Totals.DROP,
        missingIsBlank(),
        Text.valueOf(sourceColumn),
        formulas == Write.Formulas.KEEP,
        query == null ? null : DatabaseQuery.of(query),
        increments(),
        new TopicOptions(
            Text.valueOf(start),
            metadata.stream().map(Read::metadataOf).toList(),
            batchSize,
            lost == Lost.SKIP));
  }

  private static TopicOptions.Metadata metadataOf(Text word) {
    return Stream.of(TopicOptions.Metadata.values())
        .filter(part -> part.name().equalsIgnoreCase(word.value()))
        .findFirst()
        .orElseThrow(
            () ->
                word.problem("a message has no " + Wording.quoted(word.value()))
                    .withHint("metadata: takes key, partition, offset and time")
                    .exception());
  }

  /** A message leaves out the fields that it has no value for. */
  private boolean missingIsBlank() {
    return missing == null ? isTopic() : missing == Union.Missing.BLANK;
  }

  public boolean isTopic() {
    return TopicOptions.isTopic(read.value());
  }

  @Override
  public boolean isStream() {
    return isTopic() && isIncremental();
  }

  /** Whether no option but {@code zone} is given, so that rows may be picked before typing. */
  public boolean isPlain() {
    return equals(of(read, zone, null));
  }

  /** The same location, as incremental as this, and with no other option. */
  public Read bare() {
    return of(read, null, incremental);
  }

  public static Read of(Text location) {
    return of(location, null, null);
  }

  private static Read of(Text read, @Nullable Text zone, @Nullable Text incremental) {
    return new Read(
        read,
        null,
        null,
        null,
        zone,
        null,
        null,
        List.of(),
        null,
        List.of(),
        List.of(),
        List.of(),
        null,
        null,
        null,
        null,
        null,
        incremental,
        null,
        false,
        null,
        List.of(),
        null,
        null);
  }
}
