package dev.tenon.engine.duckdb;

import dev.tenon.plan.Plan;
import dev.tenon.plan.ResultRow;
import dev.tenon.plan.RoutineCode;
import dev.tenon.plan.RoutineGroups;
import dev.tenon.plan.StoredPart;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Runs a routine beside DuckDB: its rows are read from a query, and its results fill a table. */
final class RoutineRunner {
  private static final int ROWS_BETWEEN_REPORTS = 1 << 14;

  private final DuckDb database;
  private final String activity;

  RoutineRunner(DuckDb database, String activity) {
    this.database = database;
    this.activity = activity;
  }

  /** Gives the table's name. */
  String fill(String table, Plan.Routine routine, String feed) {
    String columns =
        IntStream.range(0, routine.fields().size())
            .mapToObj(column -> StoredPart.columnName(column) + " VARCHAR")
            .collect(Collectors.joining(", "));
    database.query(activity, "CREATE OR REPLACE TABLE " + table + " (" + columns + ")");
    return database.using(
        activity,
        statement -> {
          try (Connection second =
                  statement.getConnection().unwrap(DuckDBConnection.class).duplicate();
              DuckDBAppender appender =
                  second.unwrap(DuckDBConnection.class).createAppender(table);
              ResultSet result = statement.executeQuery(feed)) {
            RoutineGroups groups = new RoutineGroups(rows(result), routine.groups().size());
            RoutineCode.Outlet outlet = new Appending(appender);
            while (groups.runNext(routine.work(), outlet)) {
              // Each turn ran a group.
            }
          } catch (UncheckedSqlException e) {
            throw (SQLException) Objects.requireNonNull(e.getCause());
          }
          return table;
        });
  }

  private Iterator<ResultRow> rows(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    return new Iterator<>() {
      private boolean more = result.next();
      private long read;

      @Override
      public boolean hasNext() {
        return more;
      }

      @Override
      public ResultRow next() {
        if (++read % ROWS_BETWEEN_REPORTS == 0) {
          database.workspace().progress(activity, 0);
        }
        try {
          List<@Nullable String> cells = DuckDb.cells(result, width);
          more = result.next();
          return new ResultRow(cells);
        } catch (SQLException e) {
          throw new UncheckedSqlException(e);
        }
      }
    };
  }

  private final class Appending implements RoutineCode.Outlet {
    private final DuckDBAppender appender;

    Appending(DuckDBAppender appender) {
      this.appender = appender;
    }

    @Override
    public void add(@Nullable Object... cells) {
      try {
        appender.beginRow();
        for (Object cell : cells) {
          appender.append(cell == null ? null : cell.toString());
        }
        appender.endRow();
      } catch (SQLException e) {
        throw new UncheckedSqlException(e);
      }
    }

    @Override
    public void progress(double done) {
      database.workspace().progress(activity, done);
    }

    @Override
    public int threads() {
      return database.workspace().threads();
    }
  }

  /** Carries the engine's failure out through the work, which knows nothing of it. */
  private static final class UncheckedSqlException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UncheckedSqlException(SQLException cause) {
      super(cause);
    }
  }
}
