package dev.tenon.engine.sql;

import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.problem.Wording;
import java.util.List;

/** Writes a script that a person can read and run. Each statement ends its own line. */
public interface SqlScript {

  /** Its name and version. */
  String engine();

  /** Whether the engine can read the source where it lies. */
  boolean reads(Source source);

  /** Has the scan read a CSV file with a header, in place of its source. */
  void readInstead(Plan.Scan scan, String file);

  /** Has the scan give these rows, in which a blank is empty. */
  void spellOut(Plan.Scan scan, List<List<String>> rows);

  /** Has the routine's rows read from a table of this name, with the columns c1, c2... */
  void expect(Plan.Routine routine, String table);

  /** Defines a view, from which later statements read the plan. */
  String view(String step, Plan plan);

  String select(Select select);

  /** What must come before all the statements that have been written. */
  String preamble();

  static String comment(String text) {
    return "-- " + Wording.printable(text) + "\n";
  }
}
