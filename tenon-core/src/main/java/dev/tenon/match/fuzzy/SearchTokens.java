package dev.tenon.match.fuzzy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a row can be found by, as hashes: its words, pairs of its rarest words, its initials, and
 * runs of four characters. They hold its block, so that only rows of one block meet.
 */
final class SearchTokens {
  private static final int PAIRED_WORDS = 5;
  private static final int MOST_RUNS = 120;

  private int[] tokens = new int[256];
  private int count;
  private int block;

  int[] of(List<ColumnVocabulary> columns, int row, int ownBlock) {
    count = 0;
    block = ownBlock;
    List<Word> all = new ArrayList<>();
    int whole = 0;
    for (ColumnVocabulary column : columns) {
      Phrase phrase = column.of(row);
      if (phrase != null) {
        add(phrase, MOST_RUNS / columns.size());
        all.addAll(Arrays.asList(phrase.words));
        whole = 31 * whole + phrase.joined.hashCode();
      }
    }
    if (!all.isEmpty()) {
      add(1, whole);
    }
    // Where no word is rare, as in names put together from a few hundred, two together are.
    all.sort((one, other) -> Float.compare(other.weight, one.weight));
    for (int second = 1; second < Math.min(PAIRED_WORDS, all.size()); second++) {
      for (int first = 0; first < second; first++) {
        add(2, mix(all.get(first).text.hashCode()) + mix(all.get(second).text.hashCode()));
      }
    }
    return sortedDistinct(tokens, count);
  }

  /** The distinct values among the first {@code count}, in order. It reorders the array. */
  static int[] sortedDistinct(int[] values, int count) {
    Arrays.sort(values, 0, count);
    int distinct = 0;
    for (int at = 0; at < count; at++) {
      if (distinct == 0 || values[at] != values[distinct - 1]) {
        values[distinct++] = values[at];
      }
    }
    return Arrays.copyOf(values, distinct);
  }

  private void add(Phrase phrase, int runs) {
    StringBuilder initials = new StringBuilder();
    for (Word word : phrase.words) {
      add(0, word.text.hashCode());
      initials.append(word.isFiller ? "" : word.text.substring(0, 1));
    }
    if (initials.length() > 2) {
      add(0, initials.toString().hashCode());
    }
    String text = phrase.joined;
    add(0, text.hashCode());
    long run = 0;
    for (int at = 0; at <= Math.min(text.length(), runs); at++) {
      run = (run << 16) | (at < text.length() ? text.charAt(at) : 0);
      if (at > 0) {
        add(3, Long.hashCode(run * 0x9e3779b97f4a7c15L));
      }
    }
  }

  private void add(int kind, int hash) {
    if (count == tokens.length) {
      tokens = Arrays.copyOf(tokens, 2 * count);
    }
    tokens[count++] = mix(mix(hash) + mix(4 * block + kind));
  }

  private static int mix(int hash) {
    return (int) (((hash + 0x632be5abL) * 0x9e3779b97f4a7c15L) >>> 29);
  }
}
