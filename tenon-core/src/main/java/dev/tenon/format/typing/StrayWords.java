package dev.tenon.format.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The first few distinct words of a column, for a {@code blanks} fix to name. */
final class StrayWords implements Serializable {
  private static final int MOST = 8;
  static final int LONGEST = 60;

  private final List<byte[]> words = new ArrayList<>();

  void add(byte[] bytes, int start, int end) {
    if (words.size() == MOST || end - start > LONGEST) {
      return;
    }
    for (byte[] word : words) {
      if (Arrays.equals(word, 0, word.length, bytes, start, end)) {
        return;
      }
    }
    words.add(Arrays.copyOfRange(bytes, start, end));
  }

  void append(StrayWords later) {
    later.words.forEach(word -> add(word, 0, word.length));
  }

  List<String> all() {
    return words.stream().map(word -> new String(word, UTF_8)).toList();
  }
}
