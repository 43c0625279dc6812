package dev.tenon.kafka;

import dev.tenon.engine.Workspace;
import dev.tenon.format.grid.FileProblems;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Messages in a scratch file. They come back by partition and then by offset, however the broker
 * interleaved them, so the same messages always make the same table.
 */
final class MessageSpool implements Iterable<Message> {
  private static final int CHUNK_BYTES = 1 << 19;

  private final Path file;
  private final List<Chunk> chunks = new ArrayList<>();
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private int partition;
  private long bytes;
  private long count;

  private record Chunk(int partition, long start, int length) {}

  MessageSpool(Workspace workspace) {
    file = workspace.newFile("messages");
  }

  void add(Message message) {
    if (message.partition() != partition || message.size() > buffer.remaining()) {
      flush();
      partition = message.partition();
      if (message.size() > buffer.capacity()) {
        buffer = ByteBuffer.allocate(Math.max(CHUNK_BYTES, message.size()));
      }
    }
    message.writeTo(buffer);
    count++;
  }

  private void flush() {
    if (buffer.position() == 0) {
      return;
    }
    try (OutputStream out =
        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      out.write(buffer.array(), 0, buffer.position());
    } catch (IOException e) {
      throw FileProblems.cannotUseScratch(e);
    }
    chunks.add(new Chunk(partition, bytes, buffer.position()));
    bytes += buffer.position();
    buffer.clear();
  }

  long count() {
    return count;
  }

  long bytes() {
    return bytes + buffer.position();
  }

  @Override
  public Iterator<Message> iterator() {
    flush();
    // Sorted beforehand: a sort within the stream would have it read every chunk at once.
    chunks.sort(Comparator.comparingInt(Chunk::partition));
    return List.copyOf(chunks).stream().flatMap(chunk -> read(chunk).stream()).iterator();
  }

  private List<Message> read(Chunk chunk) {
    ByteBuffer held;
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(chunk.start());
      held = ByteBuffer.allocate(chunk.length());
      in.readNBytes(held.array(), 0, chunk.length());
    } catch (IOException e) {
      throw FileProblems.cannotRead(file.toString(), e);
    }
    List<Message> messages = new ArrayList<>();
    while (held.hasRemaining()) {
      messages.add(Message.readFrom(held, chunk.partition()));
    }
    return messages;
  }
}
