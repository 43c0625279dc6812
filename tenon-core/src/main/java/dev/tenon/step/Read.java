package dev.tenon.step;

import dev.tenon.expr.Field;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Count;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Query;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.TenonException;
import dev.tenon.value.Column;
import dev.tenon.value.Declared;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Doc("Reads a file, or all the files that match a pattern as one table.")
public record Read(
    @Required @Doc("A path or a pattern such as `months/*.xlsx`, relative to the pipeline.")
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
        List<Entry<Declared>> types,
    @Doc("New names for columns, in each file that has them.") List<Entry<Text>> rename,
    @Doc("What to do with a last row that is the total of the others.") @Nullable Totals totals,
    @Doc(Union.MISSING) Union.@Nullable Missing missing,
    @Doc(Union.SOURCE_COLUMN) @Nullable Text sourceColumn,
    @Doc("`keep` leaves the `'` that guards a formula in a CSV file.")
        Write.@Nullable Formulas formulas,
    @Doc("For `table:CONNECTION`, a query in the database's own SQL.") @Nullable Code query,
    @Doc(
            "`true` reads only the files that no successful run has read. For a table, a column: the rows past its last value.")
        @Nullable Text incremental)
    implements Step {

  /** A totals row is one or the other. */
  public enum Totals {
    KEEP,
    DROP
  }

  @Override
  public Lowered lower(Scope scope) {
    Source source = open(scope);
    List<TableColumn> columns = new ArrayList<>();
    for (Column column : source.columns()) {
      TableColumn.Origin origin = new TableColumn.Origin(source, columns.size());
      columns.add(new TableColumn(column.name(), column.type(), new Field(column.name()), origin));
    }
    Field position = new Field("position");
    Plan scan =
        new Plan.Scan(
            scope.name(), source, columns.stream().map(TableColumn::field).toList(), position);
    long rows = source.parts().stream().mapToLong(CleanCsv::rows).sum();
    return Lowered.of(Table.inOrderOf(position, scan, columns, new Count.Known(rows)));
  }

  private Source open(Scope scope) {
    try {
      return scope.sources().open(options());
    } catch (TenonException e) {
      throw e.orAt(read.span().place());
    }
  }

  private ReadOptions options() {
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
        missing == Union.Missing.BLANK,
        Text.valueOf(sourceColumn),
        formulas == Write.Formulas.KEEP,
        query == null ? null : Query.of(query),
        incremental == null || incremental.value().equalsIgnoreCase("false")
            ? null
            : incremental.value());
  }
}
