package dev.tenon.step;

import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.step.join.Join;
import dev.tenon.step.lookup.Lookup;
import dev.tenon.step.merge.Dedupe;
import dev.tenon.step.merge.Merge;
import dev.tenon.step.reshape.Aggregate;
import dev.tenon.step.reshape.Convert;
import dev.tenon.step.reshape.Filter;
import dev.tenon.step.reshape.Pivot;
import dev.tenon.step.reshape.Sort;
import dev.tenon.step.reshape.Sql;
import dev.tenon.step.reshape.Union;
import dev.tenon.step.reshape.Unpivot;
import java.util.List;
import java.util.Locale;

/**
 * A kind of step. Each is a record whose components are its options, the first being the key that
 * names the kind. The binder, the JSON Schema and the reference all derive from that record.
 */
public interface Step {
  String FROM = "The step to take rows from; by default the one above.";

  List<Class<? extends Step>> KINDS =
      List.of(
          Read.class,
          Write.class,
          Join.class,
          Merge.class,
          Union.class,
          Lookup.class,
          Convert.class,
          Filter.class,
          Dedupe.class,
          Aggregate.class,
          Sort.class,
          Pivot.class,
          Unpivot.class,
          Sql.class);

  /**
   * Checks the step against its inputs and builds its plan, in one pass.
   *
   * @throws TenonException where not even its columns can be known
   */
  Lowered lower(Scope scope);

  static String kindOf(Class<? extends Step> step) {
    return step.getSimpleName().toLowerCase(Locale.ROOT);
  }
}
