package dev.tenon.connector;

import dev.tenon.connector.file.FileSources;
import dev.tenon.engine.Workspace;
import dev.tenon.plan.Connection;
import dev.tenon.plan.ReadOptions;
import dev.tenon.plan.Source;
import dev.tenon.plan.WantedKeys;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.value.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kind of location outside Tenon, such as {@code table:}. One is made for each pass over a
 * pipeline that names it. A problem that has no place is given the step's.
 */
public interface Connector extends AutoCloseable {
  /**
   * What a connector may use.
   *
   * @param folder the pipeline's
   */
  record Context(
      Path folder, Workspace workspace, FileSources files, Map<String, Connection> connections) {

    /** The example is of the settings to add, should the pipeline have no connection at all. */
    public Connection connection(String name, String example) {
      Connection connection = connections.get(name);
      if (connection == null) {
        throw Problem.of("there is no connection " + Wording.quoted(name))
            .withHint(
                connections.isEmpty()
                    ? "add one above the steps:\nconnections:\n  "
                        + Wording.printable(name)
                        + ": "
                        + example
                    : Suggestions.hint(name, connections.keySet(), "connections"))
            .exception();
      }
      return connection;
    }
  }

  /**
   * What a read found.
   *
   * @param cursor how far an incremental read has now come; the store keeps it, so it holds no
   *     secret
   */
  record Reading(Source source, @Nullable String cursor) {}

  /** An output that becomes visible just before the store's commit. */
  interface Writing extends Sink {
    void commit();
  }

  /**
   * Reads the table, or its rows past the cursor. With none to read, it still has its columns.
   *
   * @param cursor that of the last successful run, if the read is incremental and there was one
   */
  Reading open(ReadOptions options, @Nullable String cursor);

  /** Reads at least the rows that the keys match. */
  default Source openMatching(ReadOptions options, WantedKeys keys) {
    return open(options, null).source();
  }

  /** Text that changes when the rows do, where that is cheap to know. It is asked often. */
  Optional<String> fingerprint(ReadOptions options);

  /** What a connection holds that could be read, as locations. */
  default List<String> locations(String connection) {
    return List.of();
  }

  /** Checks a write, and changes nothing. The rows of an upsert have filled, distinct keys. */
  Writing declare(WriteOptions options, List<Column> columns);

  /** Undoes whatever was not committed. */
  @Override
  void close();
}
