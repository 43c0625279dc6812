package dev.tenon.plan;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The code of a {@link Plan.Routine}. A cluster is sent it, so it holds only plain values. */
public interface RoutineCode extends Serializable {

  /** Where results go. */
  interface Outlet {
    /** Takes one row, whose cells are text, numbers or null. Only one thread may call it. */
    void add(@Nullable Object... cells);

    /** Long work calls this often, from any thread: it throws once the run is cancelled. */
    void progress(double done);

    int threads();
  }

  /**
   * Works on one group, which has at least one row. A fault in the data is not thrown, as a cluster
   * would garble it: it is given as a row, for a guard to find.
   */
  void run(Iterator<ResultRow> group, Outlet outlet);
}
