package dev.tenon.step.reshape;

import dev.tenon.expr.CompiledExpression.Role;
import dev.tenon.expr.Conversions;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Field;
import dev.tenon.expr.Op;
import dev.tenon.expr.Value;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.ColumnList;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Fix;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.step.GroupAggregates;
import dev.tenon.step.Input;
import dev.tenon.step.Scope;
import dev.tenon.step.lineage.ColumnDerivation;
import dev.tenon.step.lineage.ColumnDerivation.Reading;
import dev.tenon.step.lineage.StepLineage;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import dev.tenon.value.spelling.Suffixes;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Option;
import dev.tenon.yaml.Span;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes to a table's columns that several steps make. */
public final class ColumnChanges {
  private ColumnChanges() {}

  public static String newName(Text name) {
    if (name.value().isBlank()) {
      throw name.problem("a column needs a name").exception();
    }
    return name.value().strip();
  }

  /** The named columns, none of them twice. */
  public static List<TableColumn> distinct(Scope scope, Input input, List<Text> names) {
    Set<TableColumn> columns = new LinkedHashSet<>();
    for (Text name : names) {
      if (!columns.add(scope.column(input, name))) {
        scope.report(name.problem(Wording.quoted(name.value()) + " is listed twice"));
      }
    }
    return List.copyOf(columns);
  }

  /** Renames those of the columns that the input has, all at once, so that two can swap. */
  static Input renamed(Input input, List<Entry<Text>> renames) {
    List<TableColumn> before = input.table().columns();
    List<TableColumn> columns = new ArrayList<>(before);
    List<Entry<Text>> applied =
        renames.stream().filter(entry -> input.has(entry.key().value(), false)).toList();
    for (Entry<Text> entry : applied) {
      TableColumn column = input.column(entry.key());
      columns.set(before.indexOf(column), column.named(newName(entry.value())));
    }
    for (Entry<Text> entry : applied) {
      String name = newName(entry.value());
      if (columns.stream().filter(column -> column.name().equals(name)).count() > 1) {
        throw entry
            .value()
            .problem(
                Wording.printable(input.name())
                    + " would have two columns called "
                    + Wording.quoted(name))
            .exception("rename the other one too, or drop it in an earlier step");
      }
    }
    return input.with(input.table().plan(), columns);
  }

  /** Gives a column a declared type, and stops the run at the first value that does not fit. */
  public static Input typed(
      Scope scope, Input input, TableColumn column, Entry<DeclaredType> wanted) {
    Span span = wanted.key().span();
    Value value =
        scope.attempt(() -> Conversions.to(wanted.value(), column.at(span))).orElse(Value.BLANK);
    boolean sameText = value.text() instanceof Field;
    Input typed = replaced(input, column, value, sameText ? column.origin() : null);
    int index = input.table().columns().indexOf(column);
    if (index < 0) {
      return typed;
    }
    TableColumn result = typed.table().columns().get(index);
    String type = Option.word(wanted.value());
    List<Reading> read = List.of(Reading.of(column, sameText ? Role.CANDIDATE : Role.OPERAND));
    StepLineage.derive(
        scope, result, new ColumnDerivation(sameText ? null : "read as a " + type, read));
    if (!sameText) {
      Plan misfits =
          typed.table().plan().filter(column.field().isFilled().and(result.field().isBlank()));
      scope.guard(
          Select.of(misfits, List.of(column.field()), input.table().order()),
          row -> misfit(column, row.text(0), type, span));
      if (wanted.value() == DeclaredType.NUMBER && column.type().kind() == Kind.TEXT) {
        refuseMixedUnits(scope, input, column, span);
      }
    }
    return typed;
  }

  private static Problem misfit(TableColumn column, String text, String type, Span span) {
    String name = Wording.printable(column.name());
    String suffix = type.equals("number") ? Suffixes.foundIn(text) : null;
    if (suffix != null) {
      List<Fix> fixes = Suffixes.fixes(suffix);
      return span.problem(
              "%s holds %s, whose %s may be a sign or a magnitude"
                  .formatted(name, column.cite(text), Wording.printable(suffix)))
          .withHint("declare it a number under types: on the read, with " + fixes.get(0))
          .withFixes(onTheRead(column.type().doubt(), fixes));
    }
    String format = type.equals("date") ? "; for other spellings, give date_format: there" : "";
    return span.problem(name + " holds " + column.cite(text) + ", which is not a " + type)
        .withHint(
            column.type().kind().isTemporal()
                ? "to leave out the time of day, set it to toDate() of itself"
                : "correct it, or list it under blanks: on the read" + format);
  }

  /** Joins each fix to the one by which the column's read would declare it a number. */
  private static List<Fix> onTheRead(@Nullable TypeDoubt doubt, List<Fix> fixes) {
    if (doubt == null || doubt.cause() != TypeDoubt.Cause.DRESSED_NUMBERS) {
      return List.of();
    }
    Fix declaring = doubt.fixes().get(0);
    List<Fix> joined = new ArrayList<>();
    for (Fix fix : fixes) {
      Map<String, Object> options = new LinkedHashMap<>(declaring.set());
      options.putAll(fix.set());
      joined.add(new Fix(fix.label(), declaring.step(), options));
    }
    return joined;
  }

  private static void refuseMixedUnits(Scope scope, Input input, TableColumn column, Span span) {
    Assignment unit = Assignment.of("unit", Op.PARSE_UNIT.of(column.field()));
    GroupAggregates all =
        new GroupAggregates(input.table().plan().with(unit), List.of(), unit.field(), input);
    Expr mixed =
        Op.DIFFERENT.of(all.reduce(Op.MIN, unit.field()), all.reduce(Op.MAX, unit.field()));
    Expr cell = column.field().onlyIf(unit.field().isFilled());
    Expr rank = Op.TUPLE.of(unit.field(), column.field());
    List<Expr> examples =
        List.of(all.reduce(Op.AT_LEAST_OF, cell, rank), all.reduce(Op.AT_GREATEST_OF, cell, rank));
    scope.guard(
        Select.of(all.plan().filter(mixed), examples, List.of()),
        row ->
            span.problem(
                    Wording.printable(column.name())
                        + " mixes units: "
                        + column.cite(row.text(0))
                        + " and "
                        + column.cite(row.text(1)))
                .withHint(
                    "take the unit into a column of its own with regexExtract(), and the number with toNumber()"));
  }

  static Input replaced(
      Input input, TableColumn old, Value value, TableColumn.@Nullable Origin origin) {
    ColumnList columns = new ColumnList();
    for (TableColumn column : input.table().columns()) {
      if (column.equals(old)) {
        columns.add(column.name(), value, origin);
      } else {
        columns.add(column);
      }
    }
    return input.with(columns.over(input.table().plan()), columns.columns());
  }
}
