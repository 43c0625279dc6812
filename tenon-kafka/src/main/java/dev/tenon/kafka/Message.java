package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.option.TopicOptions;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One message of a topic. Its time is in milliseconds, and negative if it has none. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
record Message(
    int partition, long offset, long time, byte @Nullable [] key, byte @Nullable [] value) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  static Message of(ConsumerRecord<byte[], byte[]> record) {
    return new Message(
        record.partition(), record.offset(), record.timestamp(), record.key(), record.value());
  }

  String text(TopicOptions.Metadata part) {
    return switch (part) {
      case KEY -> text(key);
      case PARTITION -> Integer.toString(partition);
      case OFFSET -> Long.toString(offset);
      case TIME -> time < 0 ? "" : TIME.format(Instant.ofEpochMilli(time));
    };
  }

  /** Bytes that are not UTF-8 are given in hex, so that no two read alike. */
  static String text(byte @Nullable [] bytes) {
    if (bytes == null) {
      return "";
    }
    String text = new String(bytes, UTF_8);
    boolean readable = text.indexOf(0) < 0 && Arrays.equals(text.getBytes(UTF_8), bytes);
    return readable ? text : "0x" + HexFormat.of().formatHex(bytes);
  }

  /** The key as one word, which no rule for cells trims, blanks or takes for a number. */
  String keyInLetters() {
    if (key == null) {
      return "keyless";
    }
    StringBuilder word = new StringBuilder("key");
    for (byte each : key) {
      word.append((char) ('a' + ((each >> 4) & 15))).append((char) ('a' + (each & 15)));
    }
    return word.toString();
  }

  int size() {
    return 2 * Long.BYTES
        + 2 * Integer.BYTES
        + (key == null ? 0 : key.length)
        + (value == null ? 0 : value.length);
  }

  /** The partition is left to whoever holds the buffer. */
  void writeTo(ByteBuffer buffer) {
    put(put(buffer.putLong(offset).putLong(time), key), value);
  }

  static Message readFrom(ByteBuffer buffer, int partition) {
    return new Message(partition, buffer.getLong(), buffer.getLong(), take(buffer), take(buffer));
  }

  private static ByteBuffer put(ByteBuffer buffer, byte @Nullable [] bytes) {
    return bytes == null ? buffer.putInt(-1) : buffer.putInt(bytes.length).put(bytes);
  }

  private static byte @Nullable [] take(ByteBuffer buffer) {
    int length = buffer.getInt();
    if (length < 0) {
      return null;
    }
    byte[] bytes = new byte[length];
    buffer.get(bytes);
    return bytes;
  }
}
