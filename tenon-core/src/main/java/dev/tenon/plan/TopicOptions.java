package dev.tenon.plan;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@code read} that only a topic has.
 *
 * @param start as the user typed it
 * @param skipsLost whether to go on past messages that were deleted before they were read
 */
public record TopicOptions(
    @Nullable String start,
    List<Metadata> metadata,
    @Nullable Integer batchSize,
    boolean skipsLost) {
  public static final String PREFIX = "kafka:";
  public static final TopicOptions NONE = new TopicOptions(null, List.of(), null, false);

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

  public static boolean isTopic(String location) {
    return location.startsWith(PREFIX);
  }
}
