package dev.tenon.option;

import dev.tenon.yaml.Doc;
import dev.tenon.yaml.OptionGroup;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options that only a topic has. */
public record TopicOptions(
    @Doc(
            "Where a topic is first read from: `earliest`, the default, `latest`, or a time such as `2024-01-31T09:00:00Z`.")
        @Nullable String start,
    @Doc(
            "For a topic, which of `key`, `partition`, `offset` and `time` to give, as the columns `_key` and so on.")
        List<Metadata> metadata,
    @Doc(
            "The most messages of a topic that one increment of `run --watch` takes; 500,000 unless given.")
        @Nullable Integer batchSize,
    @Doc(
            "What to do when a topic has deleted messages that were not yet read: `stop`, the default, or `skip` them and say so.")
        @Nullable Lost lost)
    implements OptionGroup {
  /** What a message has besides its value. */
  public enum Metadata {
    KEY,
    PARTITION,
    OFFSET,
    TIME;

    public String column() {
      return "_" + name().toLowerCase(Locale.ROOT);
    }
  }

  /** Messages may be lost to a topic's retention. */
  public enum Lost {
    STOP,
    SKIP
  }
}
