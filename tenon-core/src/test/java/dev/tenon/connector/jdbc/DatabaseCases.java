package dev.tenon.connector.jdbc;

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
}
