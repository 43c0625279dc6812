package dev.tenon.kafka;

import dev.tenon.connector.Ability;
import dev.tenon.connector.Connector;
import dev.tenon.connector.LocationProvider;
import dev.tenon.option.TopicOptions;
import dev.tenon.option.ValueOptions;
import dev.tenon.yaml.Option;
import java.util.Set;

/** Locations such as {@code kafka:events/clicks}. The core finds this as a service. */
public final class KafkaProvider implements LocationProvider {
  static final String PREFIX = "kafka:";

  @Override
  public String scheme() {
    return "kafka";
  }

  @Override
  public String description() {
    return "a topic";
  }

  @Override
  public Set<String> readOptions() {
    Set<String> keys = Option.keysOf(ValueOptions.class, TopicOptions.class);
    keys.add("incremental");
    return keys;
  }

  @Override
  public Set<Ability> abilities() {
    return Set.of(Ability.MESSAGES);
  }

  @Override
  public Connector connect(Connector.Context context) {
    return new KafkaConnector(context);
  }
}
