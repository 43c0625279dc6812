package dev.tenon.format.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.value.spelling.Utf8Bytes;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One row's cells, as byte ranges of UTF-8 in a buffer. A reader fills the same row again and
 * again, and the fields are open because every cell of every file passes through them.
 */
public final class RowBuffer implements Serializable {
  public byte[] bytes = new byte[64];
  public int[] starts = new int[16];
  public int[] ends = new int[16];

  /** Each cell's {@link CellFlags}. */
  public int[] marks = new int[16];

  public int count;

  /** Where the user finds the row: its line, or its number in a sheet. */
  public long line;

  /** Whether an empty row comes just before it. */
  public boolean afterGap;

  /** Whether it is a line of prose, which is one cell although it has separators in it. */
  public boolean isProse;

  private int used;

  public void clear(long newLine) {
    line = newLine;
    count = 0;
    used = 0;
  }

  public void makeRoom(int cells) {
    if (cells > starts.length) {
      int size = Math.max(cells, starts.length * 2);
      starts = Arrays.copyOf(starts, size);
      ends = Arrays.copyOf(ends, size);
      marks = Arrays.copyOf(marks, size);
    }
  }

  /** Adds empty cells until there are this many. */
  public void pad(int cells) {
    makeRoom(cells);
    for (; count < cells; count++) {
      starts[count] = 0;
      ends[count] = 0;
      marks[count] = 0;
    }
  }

  /** Copies a cell in. Cells may come in any order, and the gaps are empty. */
  public void put(int field, byte[] source, int start, int end, int cellMarks) {
    pad(field + 1);
    int length = end - start;
    if (used + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(used + length, bytes.length * 2));
    }
    System.arraycopy(source, start, bytes, used, length);
    starts[field] = used;
    used += length;
    ends[field] = used;
    marks[field] = cellMarks;
  }

  /**
   * Puts a cell in as text.
   *
   * @param storage {@link CellFlags#STRING}, {@link CellFlags#TYPED} or 0
   */
  public void put(int field, String text, int storage) {
    byte[] encoded = text.getBytes(UTF_8);
    put(field, encoded, 0, encoded.length, CellFlags.of(encoded, 0, encoded.length) | storage);
  }

  /** The bytes that have been put in. */
  public int size() {
    return used;
  }

  /** Keeps only the cells from {@code first} up to, but not including, {@code limit}. */
  public void crop(int first, int limit) {
    count = Math.max(0, Math.min(count, limit) - first);
    if (first > 0 && count > 0) {
      System.arraycopy(starts, first, starts, 0, count);
      System.arraycopy(ends, first, ends, 0, count);
      System.arraycopy(marks, first, marks, 0, count);
    }
  }

  public boolean isFilled(int field) {
    if (field >= count) {
      return false;
    }
    return (marks[field] & CellFlags.CHARACTERS & ~CellFlags.MAYBE_SPACE) != 0
        || Utf8Bytes.trimStart(bytes, starts[field], ends[field]) < ends[field];
  }

  public boolean isEmpty() {
    for (int field = 0; field < count; field++) {
      if (isFilled(field)) {
        return false;
      }
    }
    return true;
  }

  public int filledCells() {
    int filled = 0;
    for (int field = 0; field < count; field++) {
      filled += isFilled(field) ? 1 : 0;
    }
    return filled;
  }

  public String text(int field) {
    return field < count ? Utf8Bytes.text(bytes, starts[field], ends[field]) : "";
  }

  public String trimmedText(int field) {
    if (field >= count) {
      return "";
    }
    int start = Utf8Bytes.trimStart(bytes, starts[field], ends[field]);
    return Utf8Bytes.text(bytes, start, Utf8Bytes.trimEnd(bytes, start, ends[field]));
  }

  /** Whether it is nothing but a line that was drawn with signs, such as {@code ---+------}. */
  public boolean isRule() {
    for (int field = 0; field < count; field++) {
      if ((marks[field] & (CellFlags.LETTER | CellFlags.DIGIT | CellFlags.NON_ASCII)) != 0) {
        return false;
      }
    }
    String text = joined(" ");
    return (text.contains("----") || text.contains("===="))
        && text.chars().allMatch(sign -> "-=+| ".indexOf(sign) >= 0);
  }

  /** The cells up to the last filled one, as one line. */
  public String joined(String separator) {
    int limit = count;
    while (limit > 0 && !isFilled(limit - 1)) {
      limit--;
    }
    return IntStream.range(0, limit).mapToObj(this::text).collect(Collectors.joining(separator));
  }

  /** A row that stays as it is when the reader moves on. */
  public RowBuffer copy() {
    RowBuffer copy = new RowBuffer();
    copy.line = line;
    copy.afterGap = afterGap;
    copy.isProse = isProse;
    for (int field = 0; field < count; field++) {
      copy.put(field, bytes, starts[field], ends[field], marks[field]);
    }
    return copy;
  }
}
