package dev.tenon.kafka;

import dev.tenon.table.Broker;
import dev.tenon.table.Connector;
import dev.tenon.table.Standby;

/** How the core finds this module. */
public final class KafkaProvider implements Broker.Provider {
  @Override
  public Broker open(Connector.Context context, Standby standby) {
    return new Kafka(context, standby);
  }
}
