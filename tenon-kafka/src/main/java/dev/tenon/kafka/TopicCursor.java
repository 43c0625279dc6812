package dev.tenon.kafka;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** How far a topic has been read: for each partition, the next offset. The store keeps its text. */
record TopicCursor(String topicId, List<Long> offsets) {

  static TopicCursor of(String topicId, long[] offsets) {
    return new TopicCursor(topicId, Arrays.stream(offsets).boxed().toList());
  }

  static TopicCursor parse(String text) {
    List<String> words = List.of(text.split(" "));
    return new TopicCursor(words.get(0), words.stream().skip(1).map(Long::valueOf).toList());
  }

  /** A partition that has been added since is read from its first message. */
  long next(int partition) {
    return partition < offsets.size() ? offsets.get(partition) : 0;
  }

  @Override
  public String toString() {
    return topicId + offsets.stream().map(offset -> " " + offset).collect(Collectors.joining());
  }
}
