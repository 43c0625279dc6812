package dev.tenon.run;

import dev.tenon.database.Databases;
import dev.tenon.table.Connector;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the connector for a location's prefix, and loads it only then. */
final class Connectors implements AutoCloseable {
  private final Connector.Context context;
  private final Map<String, Optional<Connector>> byPrefix = new HashMap<>();

  Connectors(Connector.Context context) {
    this.context = context;
  }

  /** Empty for a file or a dataset. */
  Optional<Connector> of(String location) {
    return byPrefix.computeIfAbsent(
        location.substring(0, location.indexOf(':') + 1),
        prefix -> Optional.ofNullable(make(prefix, context)));
  }

  private static @Nullable Connector make(String prefix, Connector.Context context) {
    return switch (prefix) {
      case "table:" -> new Databases(context);
      default -> null;
    };
  }

  @Override
  public void close() {
    byPrefix.values().forEach(connector -> connector.ifPresent(Connector::close));
  }
}
