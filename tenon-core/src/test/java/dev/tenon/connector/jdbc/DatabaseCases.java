package dev.tenon.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.problem.TenonException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Cases that hold for every database. A subclass, or the class around it, says which to use. */
abstract class DatabaseCases {
  private final TestDatabase.Product product;
  TestDatabase db;

  DatabaseCases(TestDatabase.Product product) {
    this.product = product;
  }

  @BeforeEach
  void open(@TempDir Path folder) throws SQLException {
    db = new TestDatabase(product, folder);
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  static void assertRefused(ThrowingCallable run, String... words) {
    assertThatThrownBy(run).isInstanceOf(TenonException.class).hasMessageContainingAll(words);
  }

  /**
   * Makes a table whose one column has the type, and writes the text there. Gives what is read
   * back.
   */
  String throughColumn(String type, String text, String mode) throws Exception {
    db.execute("DROP TABLE IF EXISTS typed", "CREATE TABLE typed (id int, v " + type + ")");
    db.write(
        "id,v\n1,\n2,\"" + text.replace("\"", "\"\"") + "\"\n", "table:db/typed, mode: " + mode);
    return db.read("table:db/typed").substring("id,v\n1,\n2,".length()).stripTrailing();
  }

  /** Each misfit is a type, a value, and what that type would make of it. */
  void assertChangesAreRefused(String[]... misfits) throws SQLException {
    for (String[] misfit : misfits) {
      assertRefused(
          () -> throughColumn(misfit[0], misfit[1], "replace"),
          "in row 2, v holds",
          "read back as",
          misfit[2]);
      assertThat(db.rows("SELECT * FROM typed")).isEmpty();
    }
    assertRefused(
        () -> throughColumn(misfits[0][0], misfits[0][1], "upsert, key: id"), "read back as");
  }
}
