package dev.tenon.connector.jdbc;

import dev.tenon.connector.Ability;
import dev.tenon.connector.Connector;
import dev.tenon.connector.LocationProvider;
import dev.tenon.option.DatabaseQuery;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.ValueOptions;
import dev.tenon.yaml.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Locations such as {@code table:crm/customers}, and {@code table:crm} with a query. */
public final class JdbcProvider implements LocationProvider {
  @Override
  public String scheme() {
    return "table";
  }

  @Override
  public String description() {
    return "a database table";
  }

  @Override
  public Set<String> readOptions() {
    Set<String> keys = Option.keysOf(ValueOptions.class);
    keys.addAll(List.of("source_column", "query", "incremental"));
    return keys;
  }

  @Override
  public String optionAdvice(String option) {
    return option.equals("archive") ? "use incremental: instead" : "remove it";
  }

  @Override
  public Set<Ability> abilities() {
    return Set.of(Ability.TABLES);
  }

  /** A query may read any table of its connection that it names. */
  @Override
  public boolean wouldRead(Path folder, ReadOptions read, String output) {
    DatabaseQuery query = read.query();
    String table = output.substring(output.indexOf('/') + 1);
    return read.location().equals(output)
        || (query != null
            && output.startsWith(read.location() + "/")
            && Pattern.compile("(?i)\\b" + Pattern.quote(table) + "\\b")
                .matcher(query.text())
                .find());
  }

  /** It is known only that something of the whole connection has changed. */
  @Override
  public boolean sharesFingerprint(String read, String output) {
    return read.split("/", 2)[0].equals(output.split("/", 2)[0]);
  }

  @Override
  public Connector connect(Connector.Context context) {
    return new JdbcConnector(context);
  }
}
