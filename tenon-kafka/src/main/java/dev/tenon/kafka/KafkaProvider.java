package dev.tenon.kafka;

import dev.tenon.connector.Connector;
import dev.tenon.connector.TopicConnector;
import dev.tenon.connector.WatchResources;

/** How the core finds this module. */
public final class KafkaProvider implements TopicConnector.Provider {
  @Override
  public TopicConnector open(Connector.Context context, WatchResources standby) {
    return new KafkaConnector(context, standby);
  }
}
