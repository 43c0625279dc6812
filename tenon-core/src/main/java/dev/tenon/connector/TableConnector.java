package dev.tenon.connector;

import dev.tenon.option.WriteOptions;
import dev.tenon.value.Column;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A connector to databases, whose commit can follow the store's and be made up for if it is lost.
 */
public interface TableConnector extends Connector {

  /** All that is needed to do one write again. */
  record TableRows(WriteOptions options, List<Column> columns, Path file, long count) {}

  /** A write that is part of a database's transaction. */
  interface TableWriting extends Writing {
    /** Once all are finished: its transaction, if that appends rows and so must not be repeated. */
    Optional<Transaction> appending();
  }

  /** Writes that a database holds, and shows to no one until the commit. */
  interface Transaction {
    /** Letters and digits that no other transaction has. */
    String receipt();

    /** In the order in which they were done. */
    List<TableRows> writes();

    /**
     * Adds the receipt to the transaction, if the database allows.
     *
     * @param outdated receipts that no one will ask for again
     * @return what {@link #redo} needs besides the rows; it holds no secret
     */
    String prepare(Collection<String> outdated);

    void commit();
  }

  /**
   * Sees that a prepared transaction is committed once: does it again, unless the database has its
   * receipt.
   *
   * @param ticket what {@link Transaction#prepare} gave
   * @param mayHaveCommitted false if it is known that the database did not commit
   * @param committing is called just before a commit
   * @return false, with nothing changed, if the database cannot say whether it committed
   */
  boolean redo(
      String receipt,
      String ticket,
      List<TableRows> writes,
      boolean mayHaveCommitted,
      Runnable committing);
}
