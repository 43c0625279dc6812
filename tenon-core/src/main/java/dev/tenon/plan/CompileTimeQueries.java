package dev.tenon.plan;

import java.util.List;

/**
 * How a step whose columns depend on the data, such as {@code pivot}, asks the engine while it is
 * compiled. Later steps are then checked against real column names. The guards on the way to the
 * query run first, so {@code validate} runs those too.
 */
public interface CompileTimeQueries {

  /** Gives a small result, once the guards have found nothing. The step is for the progress bar. */
  List<ResultRow> rows(List<Guard> guards, Select select, String step);
}
