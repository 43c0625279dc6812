package dev.tenon.step.reshape;

import dev.tenon.expr.CompiledExpression;
import dev.tenon.expr.Functions;
import dev.tenon.expr.Value;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Table;
import dev.tenon.plan.TableColumn;
import dev.tenon.step.Input;
import dev.tenon.step.InputUse;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.Scope;
import dev.tenon.step.Step;
import dev.tenon.step.keys.KeyRules;
import dev.tenon.step.lineage.RowLink;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Names;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Renames, types, computes, drops and orders columns, in that order.")
public record Convert(
    @Required @Doc("The changes.") Changes convert,
    @Doc(FROM) @Nullable Text from,
    @Doc(
            "`rowNumber`, `previous`, `fillDown` and `runningSum` start afresh for each value of these columns, blanks being a value.")
        List<Text> by,
    @Doc(KeyRules.MATCH) KeyRules.@Nullable Match match)
    implements Step {

  /** What a convert does. */
  public record Changes(
      @Doc("New names for columns.") List<Entry<Text>> rename,
      @Doc("New types for columns. A value that does not fit stops the run.")
          List<Entry<DeclaredType>> types,
      @Doc("Columns to replace in place or add at the end. Each sees those before it.")
          List<Entry<Code>> set,
      @Doc("Columns to leave out.") List<Text> drop,
      @Doc("The only columns to keep, in this order.") List<Text> keep) {}

  @Override
  public List<InputUse> inputs() {
    return List.of(usesEarlierRows() ? InputUse.whole(from) : InputUse.rowByRow(from));
  }

  @Override
  public Optional<String> appendHint() {
    return Optional.of(
        "use mode: replace or upsert; rowNumber(), previous(), fillDown() and runningSum() need every row");
  }

  @Override
  public Lowered lower(Scope scope) {
    Input input = scope.input(from);
    RowLink.passing(input, input.identity()).addTo(scope);
    StepLineage.of(scope).setAbsenceRule((rule, absent) -> rule + "; no earlier row gives a value");
    Input changed = ColumnChanges.renamed(input, convert.rename());
    for (Entry<Text> entry : convert.rename()) {
      TableColumn column = scope.column(input, entry.key());
      if (!input.table().columns().contains(column)) {
        // A stand-in under the new name, so that its uses are not reported too.
        changed = withColumn(changed, entry.value().value(), Value.BLANK);
      }
    }
    for (Entry<DeclaredType> entry : convert.types()) {
      changed = ColumnChanges.typed(scope, changed, scope.column(changed, entry.key()), entry);
    }
    if (!by.isEmpty() && !usesEarlierRows()) {
      scope.report(
          by.get(0)
              .problem("nothing in this convert goes down the rows, so by: has no effect")
              .withHint(
                  "by: is for rowNumber(), previous(), fillDown() and runningSum(); for a total of each group, use an aggregate step"));
    }
    WindowEnvironment soFar =
        new WindowEnvironment(scope, input, by.stream().map(this::renamed).toList(), match);
    for (Entry<Code> entry : convert.set()) {
      changed = set(scope, changed, entry, soFar);
    }
    return Lowered.of(chosen(scope, changed), RowCounts.allKept(input));
  }

  /** Whether a row's result depends on the rows before it. */
  private boolean usesEarlierRows() {
    return convert.set().stream().anyMatch(entry -> Functions.goDownRows(entry.value()));
  }

  /** A column under {@code by} may go by its old name or its new one. */
  private Text renamed(Text name) {
    String folded = Names.fold(name.value());
    if (convert.rename().stream()
        .anyMatch(entry -> Names.fold(entry.value().value()).equals(folded))) {
      return name;
    }
    return convert.rename().stream()
        .filter(entry -> Names.fold(entry.key().value()).equals(folded))
        .findFirst()
        .map(entry -> name.withValue(entry.value().value()))
        .orElse(name);
  }

  private static Input set(Scope scope, Input before, Entry<Code> entry, WindowEnvironment soFar) {
    CompiledExpression expression = scope.compile(entry.value(), soFar.over(before));
    Input input = soFar.withWindows();
    String name = ColumnChanges.newName(entry.key());
    Input changed =
        input.has(name, false)
            ? ColumnChanges.replaced(input, input.column(entry.key()), expression.value(), null)
            : withColumn(input, name, expression.value());
    StepLineage.derive(
        scope, changed.column(name, entry.key().span()), soFar.derivation(expression));
    return changed;
  }

  private static Input withColumn(Input input, String name, Value value) {
    ColumnList columns = new ColumnList();
    input.table().columns().forEach(columns::add);
    columns.add(name, value);
    return input.with(columns.over(input.table().plan()), columns.columns());
  }

  private Table chosen(Scope scope, Input input) {
    Table table = input.table();
    List<TableColumn> columns = new ArrayList<>(table.columns());
    convert.drop().forEach(name -> columns.remove(scope.column(input, name)));
    if (columns.isEmpty()) {
      throw convert.drop().get(0).problem("this drops every column").exception("keep at least one");
    }
    if (convert.keep().isEmpty()) {
      return table.with(table.plan(), columns);
    }
    Input rest = input.with(table.with(table.plan(), columns));
    return table.with(table.plan(), ColumnChanges.distinct(scope, rest, convert.keep()));
  }
}
