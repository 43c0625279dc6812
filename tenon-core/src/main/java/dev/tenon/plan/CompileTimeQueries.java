package dev.tenon.plan;

import java.util.List;

/** How a step whose columns depend on the data asks the engine, while it is being lowered. */
public interface CompileTimeQueries {

  /** Gives a small result, once the guards have found nothing. The step is for the progress bar. */
  List<ResultRow> rows(List<Guard> guards, Select select, String step);
}
