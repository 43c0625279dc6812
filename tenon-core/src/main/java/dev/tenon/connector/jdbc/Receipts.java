package dev.tenon.connector.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * The table in which a transaction leaves a row, so that a later run can tell whether it committed.
 * The row is its primary key, so of two transactions with one receipt only one can commit.
 */
record Receipts(Database database, @Nullable String schema) {
  static final String TABLE = "tenon_receipts";

  /** What can be learned from looking for a receipt. Stores hold these names. */
  enum Proof {
    /** Nothing: the database took no receipt. */
    NONE,
    /** The transaction also made the table, so it committed only if both are there. */
    NEW_TABLE,
    /** Whether the transaction committed, for as long as the table is there. */
    ROW
  }

  boolean exist(DatabaseSession session) throws SQLException {
    return session.catalog().tables(schema).contains(TABLE);
  }

  boolean has(DatabaseSession session, String receipt) throws SQLException {
    return !session
        .texts("SELECT receipt FROM " + sql(session) + " WHERE receipt = ?", receipt)
        .isEmpty();
  }

  /** Adds the receipt to the session's transaction, if the user may. */
  Proof add(DatabaseSession session, String receipt) throws SQLException {
    boolean made = !exist(session) && create(session);
    BoundSql insert = BoundSql.of("INSERT INTO " + sql(session) + " VALUES (?)", receipt);
    // A receipt that no rollback takes back would vouch for rows that never came.
    boolean added =
        exist(session)
            && session.catalog().isTransactional(new TableName(schema, TABLE))
            && attempt(session, BoundSql.of("SELECT receipt FROM " + sql(session) + " WHERE 1 = 0"))
            && attempt(session, insert);
    return !added ? Proof.NONE : made ? Proof.NEW_TABLE : Proof.ROW;
  }

  void remove(DatabaseSession session, String receipt) throws SQLException {
    attempt(session, BoundSql.of("DELETE FROM " + sql(session) + " WHERE receipt = ?", receipt));
  }

  /** Gives whether the table was made within the session's transaction. */
  private boolean create(DatabaseSession session) throws SQLException {
    String create =
        "CREATE TABLE %s (receipt VARCHAR(32) NOT NULL PRIMARY KEY)%s"
            .formatted(sql(session), session.dialect().tableOptions(session));
    if (!session.dialect().ddlCommits(session)) {
      return attempt(session, BoundSql.of(create));
    }
    try (DatabaseSession other = database.open(true)) {
      other.execute(create);
    } catch (SQLException e) {
      // Either the user may not, or another run has just made it.
    }
    return false;
  }

  /** Gives false, and leaves the transaction as it was, if the database refuses. */
  private static boolean attempt(DatabaseSession session, BoundSql sql) throws SQLException {
    Savepoint before;
    try {
      before = session.connection().setSavepoint();
    } catch (SQLFeatureNotSupportedException e) {
      return false;
    }
    try (PreparedStatement statement = session.prepare(sql)) {
      statement.execute();
      return true;
    } catch (SQLException e) {
      // This throws if the whole transaction is lost.
      session.connection().rollback(before);
      return false;
    }
  }

  private String sql(DatabaseSession session) throws SQLException {
    return new TableName(schema, TABLE).sql(session);
  }
}
