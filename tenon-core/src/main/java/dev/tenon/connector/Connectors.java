package dev.tenon.connector;

import dev.tenon.connector.jdbc.JdbcConnector;
import dev.tenon.plan.TopicOptions;
import dev.tenon.problem.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the connector for a location's prefix, and loads it only then. */
public final class Connectors implements AutoCloseable {
  private final Connector.Context context;
  private final WatchResources standby;
  private final Map<String, Optional<Connector>> byPrefix = new HashMap<>();

  public Connectors(Connector.Context context, WatchResources standby) {
    this.standby = standby;
    this.context = context;
  }

  /** Empty for a file or a dataset. */
  public Optional<Connector> of(String location) {
    return byPrefix.computeIfAbsent(
        location.substring(0, location.indexOf(':') + 1),
        prefix -> Optional.ofNullable(make(prefix)));
  }

  public TopicConnector broker() {
    return (TopicConnector) of(TopicOptions.PREFIX).orElseThrow();
  }

  private @Nullable Connector make(String prefix) {
    return switch (prefix) {
      case "table:" -> new JdbcConnector(context);
      case TopicOptions.PREFIX ->
          ServiceLoader.load(TopicConnector.Provider.class, Connectors.class.getClassLoader())
              .findFirst()
              .orElseThrow(
                  () ->
                      Problem.of("topics need the module tenon-kafka")
                          .withHint("put it on the class path, beside tenon-core")
                          .exception())
              .open(context, standby);
      default -> null;
    };
  }

  @Override
  public void close() {
    byPrefix.values().forEach(connector -> connector.ifPresent(Connector::close));
  }
}
