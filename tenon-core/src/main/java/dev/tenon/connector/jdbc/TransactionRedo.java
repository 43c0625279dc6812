package dev.tenon.connector.jdbc;

import dev.tenon.connector.TableConnector.TableRows;
import dev.tenon.connector.jdbc.AppendingTransaction.Ticket;
import dev.tenon.connector.jdbc.Receipts.Proof;
import dev.tenon.engine.Workspace;
import dev.tenon.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sees that an {@link AppendingTransaction} of a run that was stopped is committed once. */
record TransactionRedo(Database database, String receipt, Ticket ticket, List<TableRows> writes) {

  /** Gives false if the database cannot say whether it committed. */
  boolean run(boolean mayHaveCommitted, Workspace workspace, Runnable committing) {
    if (!ticket.address().equals(database.address())) {
      throw Problem.of("the connection " + database + " now leads to another database").exception();
    }
    Receipts receipts = new Receipts(database, ticket.schema());
    try (DatabaseSession session = database.open(true)) {
      boolean askable = ticket.proof() != Proof.NONE && receipts.exist(session);
      if (askable && receipts.has(session, receipt)) {
        Map<TableName, TableName> unnamed = temporaryTables(session);
        if (!unnamed.isEmpty()) {
          database.dialect().rename(session, unnamed);
        }
        return true;
      } else if (mayHaveCommitted && !askable && ticket.proof() != Proof.NEW_TABLE) {
        return false;
      }
    } catch (SQLException e) {
      throw database.fault("write to " + database, e);
    }
    try (DatabaseTransaction transaction = new DatabaseTransaction(database, receipt)) {
      List<TableWrite> again = new ArrayList<>();
      for (TableRows rows : writes) {
        TargetTable table = TargetTable.of(database, name(rows), rows.options(), rows.columns());
        again.add(new TableWrite(table, transaction, workspace).from(rows.file()));
      }
      // This fails if the server was still committing for the stopped run.
      if (ticket.proof() != Proof.NONE
          && receipts.add(transaction.session(), receipt) == Proof.NONE) {
        throw Problem.of("cannot add a row to " + Receipts.TABLE + " in " + database).exception();
      }
      dropTemporaryTables(transaction.session());
      for (int index = 0; index < writes.size(); index++) {
        again.get(index).finish(writes.get(index).count());
      }
      committing.run();
      transaction.commitRecoverably();
      return true;
    } catch (SQLException e) {
      throw database.fault("write to " + database, e);
    }
  }

  private void dropTemporaryTables(DatabaseSession own) throws SQLException {
    for (TableName temporary : temporaryTables(own).keySet()) {
      try (DatabaseSession other = database.open(true)) {
        other.execute("DROP TABLE " + temporary.sql(other));
      }
    }
  }

  /** The new tables that the transaction left under other names, each with its own. */
  private Map<TableName, TableName> temporaryTables(DatabaseSession session) throws SQLException {
    Map<TableName, TableName> found = new LinkedHashMap<>();
    for (TableRows rows : writes) {
      TableName table = session.catalog().find(name(rows)).table();
      TableName temporary = table.temporary(receipt);
      if (session.catalog().tables(table.schema()).contains(temporary.name())) {
        found.put(temporary, table);
      }
    }
    return found;
  }

  private static String name(TableRows rows) {
    return JdbcConnector.tableOf(rows.options().location());
  }
}
