package dev.tenon.step;

import dev.tenon.expr.Compiled;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.plan.Tally;
import dev.tenon.yaml.Code;
import dev.tenon.yaml.Doc;
import dev.tenon.yaml.Required;
import dev.tenon.yaml.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Keeps the rows for which a condition is true. The others are the side table `STEP.rejected`.")
public record Filter(@Required @Doc("The condition.") Code filter, @Doc(FROM) @Nullable Text from)
    implements Step {

  @Override
  public Lowered lower(Scope scope) {
    Input input = scope.input(from);
    Table table = input.table();
    Compiled compiled = scope.compile(filter, new RowEnvironment(input));
    Operand condition = compiled.operand();
    Assignment test = Assignment.of("kept", scope.attempt(condition::condition).orElse(Expr.TRUE));
    Plan tested = table.plan().with(test);
    Count kept = new Tally(tested).count(test.field());
    Count rejected = table.rows().minus(kept);
    ColumnNames names = new ColumnNames(List.of(input), true);
    scope
        .evidence()
        .add(
            Link.of(input, tested, input.identity())
                .unless(Op.IS_NOT_TRUE.of(test.field()), "it does not meet " + condition.label())
                .told(
                    compiled.uses().stream()
                        .map(use -> names.find(use.name(), condition.span()).column())
                        .toList()));
    // A blank is not true, so its row is rejected rather than lost.
    return Lowered.of(
            table.part(tested.filter(test.field()), kept),
            Fates.of(input).with(Fate.MATCHED, kept).with(Fate.UNMATCHED, rejected))
        .withSide("rejected", table.part(tested.filter(Op.IS_NOT_TRUE.of(test.field())), rejected));
  }
}
