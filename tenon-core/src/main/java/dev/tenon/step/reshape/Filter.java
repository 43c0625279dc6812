package dev.tenon.step.reshape;

import dev.tenon.expr.CompiledExpression;
import dev.tenon.expr.Expr;
import dev.tenon.expr.Op;
import dev.tenon.expr.Operand;
import dev.tenon.plan.Assignment;
import dev.tenon.plan.Count;
import dev.tenon.plan.CountQuery;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Table;
import dev.tenon.step.ColumnResolver;
import dev.tenon.step.Input;
import dev.tenon.step.InputUse;
import dev.tenon.step.Lowered;
import dev.tenon.step.RowCounts;
import dev.tenon.step.RowEnvironment;
import dev.tenon.step.RowOutcome;
import dev.tenon.step.Scope;
import dev.tenon.step.Step;
import dev.tenon.step.lineage.RowLink;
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
  public List<InputUse> inputs() {
    return List.of(InputUse.rowByRow(from));
  }

  @Override
  public boolean selectsRows() {
    return true;
  }

  @Override
  public Lowered lower(Scope scope) {
    Input input = scope.input(from);
    Table table = input.table();
    CompiledExpression compiled = scope.compile(filter, new RowEnvironment(input));
    Operand condition = compiled.operand();
    Assignment test = Assignment.of("kept", scope.attempt(condition::condition).orElse(Expr.TRUE));
    Plan tested = table.plan().with(test);
    Count kept = new CountQuery(tested).count(test.field());
    Count rejected = table.rows().minus(kept);
    ColumnResolver names = ColumnResolver.of(input);
    RowLink.of(input, tested, input.identity())
        .unless(Op.IS_NOT_TRUE.of(test.field()), "it does not meet " + condition.label())
        .withReasonColumns(
            compiled.uses().stream()
                .map(use -> names.find(use.name(), condition.span()).column())
                .toList())
        .addTo(scope);
    // A blank is not true, so its row is rejected rather than lost.
    return Lowered.of(
            table.part(tested.filter(test.field()), kept),
            RowCounts.of(input).with(RowOutcome.MATCHED, kept).with(RowOutcome.UNMATCHED, rejected))
        .withSide("rejected", table.part(tested.filter(Op.IS_NOT_TRUE.of(test.field())), rejected));
  }
}
