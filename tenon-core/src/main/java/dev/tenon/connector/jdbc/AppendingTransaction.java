package dev.tenon.connector.jdbc;

import dev.tenon.connector.TableConnector;
import dev.tenon.connector.TableConnector.TableRows;
import dev.tenon.connector.jdbc.Receipts.Proof;
import dev.tenon.option.WriteOptions;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transaction that appends rows, and so leaves a receipt beside the first such table. */
record AppendingTransaction(DatabaseTransaction transaction) implements TableConnector.Transaction {

  /**
   * Where to look for the receipt.
   *
   * @param address a hash of where the database is
   */
  record Ticket(String address, Proof proof, @Nullable String schema) {
    static Ticket parse(String text) {
      String[] words = text.split(" ", 3);
      return new Ticket(words[0], Proof.valueOf(words[1]), words[2].isEmpty() ? null : words[2]);
    }

    String text() {
      return address + " " + proof + " " + (schema == null ? "" : schema);
    }
  }

  /** The writes that it would do harm to repeat. */
  List<TableWrite> appends() {
    return transaction.filled().stream()
        .filter(write -> write.rows().options().mode() == WriteOptions.Mode.APPEND)
        .filter(write -> write.rows().count() > 0)
        .toList();
  }

  @Override
  public String receipt() {
    return transaction.receipt();
  }

  @Override
  public List<TableRows> writes() {
    return transaction.filled().stream().map(TableWrite::rows).toList();
  }

  @Override
  public String prepare(Collection<String> outdated) {
    Database database = transaction.database();
    Receipts receipts = new Receipts(database, appends().get(0).destination().table().schema());
    try {
      Proof proof = receipts.add(transaction.session(), receipt());
      if (proof != Proof.NONE) {
        for (String each : outdated) {
          receipts.remove(transaction.session(), each);
        }
      }
      return new Ticket(database.address(), proof, receipts.schema()).text();
    } catch (SQLException e) {
      throw database.fault("write to " + database, e);
    }
  }

  @Override
  public void commit() {
    transaction.commitRecoverably();
  }
}
