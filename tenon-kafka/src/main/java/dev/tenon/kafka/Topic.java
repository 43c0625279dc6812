package dev.tenon.kafka;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;

/** A location such as {@code kafka:events/clicks}. */
record Topic(String connection, String name) {

  static Topic of(String location) {
    String[] parts = location.substring(KafkaProvider.PREFIX.length()).split("/", 2);
    if (parts.length < 2 || !parts[1].matches("[\\w.-]{1,249}")) {
      throw Problem.of(Wording.quoted(location) + " does not name a topic")
          .exception("write kafka:CONNECTION/TOPIC; a topic's name has letters, digits and . _ -");
    }
    return new Topic(parts[0], parts[1]);
  }

  String place(int partition, long offset) {
    return this + ", partition " + partition + ", offset " + offset;
  }

  @Override
  public String toString() {
    return KafkaProvider.PREFIX + connection + "/" + name;
  }
}
