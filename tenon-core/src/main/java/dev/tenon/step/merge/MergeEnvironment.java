package dev.tenon.step.merge;

import dev.tenon.expr.CommonType;
import dev.tenon.expr.Environment;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Grouping;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.expr.Value;
import dev.tenon.plan.TableColumn;
import dev.tenon.problem.Problems;
import dev.tenon.problem.Wording;
import dev.tenon.step.ColumnResolver;
import dev.tenon.yaml.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What names mean in the columns of a merge. */
final class MergeEnvironment implements Environment {
  private final List<MergeInput> inputs;
  private final ColumnResolver names;
  private final Span step;

  MergeEnvironment(List<MergeInput> inputs, Span step) {
    this.inputs = inputs;
    this.step = step;
    names = new ColumnResolver(inputs.stream().map(input -> input.keyed().input()).toList(), false);
  }

  @Override
  public boolean has(String name, boolean exactly) {
    return names.has(name, exactly);
  }

  @Override
  public Value column(String name, Span span) {
    ColumnResolver.Found found = names.find(name, span);
    return inputs.get(found.input()).values().of(found.column());
  }

  @Override
  public Value key(int number, Span span) {
    int keys = inputs.get(0).keyed().columns().size();
    if (number < 1 || number > keys) {
      throw span.problem("this merge has " + Wording.count(keys, "key"))
          .exception("the first is _key[1]");
    }
    List<Operand> spellings = new ArrayList<>();
    for (MergeInput input : inputs) {
      TableColumn column = input.keyed().columns().get(number - 1);
      spellings.add(labelled(input.key(column), input, column));
    }
    return CommonType.firstFilled(spellings, CommonType.Mixing.ALWAYS);
  }

  @Override
  public Grouping grouping(List<String> columns, Span span) {
    Set<Integer> owners =
        new TreeSet<>(Problems.each(columns, name -> names.find(name, span).input()));
    if (owners.size() > 1 || (owners.isEmpty() && inputs.size() > 1)) {
      throw span.problem("an aggregate runs over the rows of one input")
          .exception("aggregate each input by itself, as in ifNull(first(a.x), first(b.x))");
    }
    return inputs.get(owners.isEmpty() ? 0 : owners.iterator().next()).group();
  }

  @Override
  public Expr countRows(Span span) {
    return Op.PLUS.of(inputs.stream().map(MergeInput::keptRows).toList());
  }

  ColumnResolver names() {
    return names;
  }

  Operand operand(MergeInput input, TableColumn column) {
    return labelled(input.values().of(column), input, column);
  }

  private Operand labelled(Value value, MergeInput input, TableColumn column) {
    return new Operand(value, input.keyed().name() + "." + column.name(), step);
  }
}
