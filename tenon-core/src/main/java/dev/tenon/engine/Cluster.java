package dev.tenon.engine;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.engine.sql.SqlScript;
import dev.tenon.plan.QueryChecker;
import dev.tenon.plan.Select;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's connection to the machines that execute its plans in place of the embedded engine. It
 * must give the same rows, counts and problems. The {@link Workspace} opens it on first use, and
 * closes it.
 */
public interface Cluster extends AutoCloseable {

  /**
   * Where a cluster is.
   *
   * @param server such as {@code sc://host:15002}; it may hold a token
   * @param workDirectory a path or a URI; null for the scratch folder
   */
  record Address(String server, @Nullable String workDirectory) {
    @Override
    public String toString() {
      return server.replaceFirst("^(sc://[^/;]*).*", "$1");
    }
  }

  /** What {@link ClusterModule} finds. */
  interface Provider {
    Cluster connect(Address address, Workspace workspace);

    /** Needs no cluster. */
    SqlScript script(PlanGraph graph);

    /** Gives queries for a script, with their results' columns as the embedded engine sees them. */
    QueryChecker queries(QueryChecker embedded);
  }

  /** Patterns are selects that may be asked many times, with any test or order of their columns. */
  Engine engine(List<Select> selects, List<Select> patterns);

  /** Checks the queries of {@code sql} steps, in the cluster's dialect. */
  QueryChecker queries();

  @Override
  void close();
}
