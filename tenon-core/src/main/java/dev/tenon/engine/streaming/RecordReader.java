package dev.tenon.engine.streaming;

import static dev.tenon.format.cell.CalendarDays.pair;

import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.csv.CsvCursor;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.StreamingJoin;
import dev.tenon.value.Column;
import dev.tenon.value.CsvQuoting;
import dev.tenon.value.Kind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes from each record of a stretch of a file its key, its time and the cells that are passed on.
 */
final class RecordReader implements AutoCloseable {
  static final long NO_TIME = Long.MIN_VALUE;

  /** Ends each part of a key. No UTF-8 text holds it. */
  static final int END_OF_PART = 0xff;

  private static final long DAY = 86_400_000_000L;

  private final CsvCursor cursor;
  private final int[] keys;
  private final int time;
  private final int[] carried;
  private final int[] carriedText;
  private final byte[] label;
  private final boolean adjacent;

  /** A part of a source, and a stretch of it. */
  record Piece(CleanCsv part, CsvCursor.Range range) {
    long bytes() {
      return range.end() - range.start();
    }
  }

  RecordReader(StreamingJoin.Side side, Piece piece) {
    CleanCsv part = piece.part();
    keys = fields(part, side.keys());
    time = side.time() == null ? CleanCsv.ABSENT : part.fields().get(side.time());
    carried = fields(part, side.carried());
    List<Column> columns = side.source().columns();
    List<Integer> texts =
        side.carried().stream().filter(at -> columns.get(at).type().kind() == Kind.TEXT).toList();
    carriedText = fields(part, texts);
    label =
        (part.label() == null ? "" : CsvQuoting.engineField(part.label()))
            .getBytes(StandardCharsets.UTF_8);
    adjacent =
        part.separator() == ','
            && carried.length > 0
            && carried[0] >= 0
            && IntStream.range(0, carried.length).allMatch(i -> carried[i] == carried[0] + i);
    cursor = new CsvCursor(part, piece.range());
  }

  static List<Piece> pieces(StreamingJoin.Side side) {
    return side.source().parts().stream()
        .flatMap(part -> CsvCursor.ranges(part).stream().map(range -> new Piece(part, range)))
        .toList();
  }

  /** A key must be in the records, and not the name of their file. */
  static boolean canRead(StreamingJoin.Side side) {
    return side.source().parts().stream()
        .noneMatch(
            part -> side.keys().stream().anyMatch(key -> part.fields().get(key) == CleanCsv.LABEL));
  }

  private static int[] fields(CleanCsv part, List<Integer> columns) {
    return columns.stream().mapToInt(part.fields()::get).toArray();
  }

  boolean next() {
    return cursor.next();
  }

  /** Adds the key, unless a part of it is blank. */
  boolean addKey(ByteBuilder out) {
    int start = out.size;
    for (int field : keys) {
      if (field < 0 || cursor.start(field) == cursor.end(field)) {
        out.size = start;
        return false;
      }
      out.add(cursor.buffer(), cursor.start(field), cursor.end(field));
      out.add(END_OF_PART);
    }
    return true;
  }

  /** Adds the carried cells with commas between, quoted as the engine would. */
  void addCells(ByteBuilder out) {
    if (adjacent && !cursor.anyQuoted() && !anyNeedsQuotes()) {
      out.add(cursor.buffer(), cursor.start(carried[0]), cursor.end(carried[carried.length - 1]));
      return;
    }
    for (int i = 0; i < carried.length; i++) {
      int field = carried[i];
      if (i > 0) {
        out.add(',');
      }
      if (field == CleanCsv.LABEL) {
        out.add(label, 0, label.length);
      } else if (field >= 0 && needsQuotes(field)) {
        // A quote inside is doubled already.
        out.add('"');
        out.add(cursor.buffer(), cursor.start(field), cursor.end(field));
        out.add('"');
      } else if (field >= 0) {
        out.add(cursor.buffer(), cursor.start(field), cursor.end(field));
      }
    }
  }

  private boolean anyNeedsQuotes() {
    for (int field : carriedText) {
      if (needsQuotes(field)) {
        return true;
      }
    }
    return false;
  }

  private boolean needsQuotes(int field) {
    if ((cursor.marks(field)
            & (CellFlags.COMMA | CellFlags.QUOTE | CellFlags.CONTROL | CellFlags.OTHER))
        == 0) {
      return false;
    }
    byte[] bytes = cursor.buffer();
    for (int at = cursor.start(field); at < cursor.end(field); at++) {
      if (CsvQuoting.engineNeedsQuotes(bytes[at])) {
        return true;
      }
    }
    return false;
  }

  /** In microseconds from the year 0, from a date or timestamp as its kind spells it. */
  long time() {
    if (time < 0 || cursor.start(time) == cursor.end(time)) {
      return NO_TIME;
    }
    byte[] text = cursor.buffer();
    int at = cursor.start(time);
    int length = cursor.end(time) - at;
    int year = 100 * pair(text, at) + pair(text, at + 2);
    long micros = DAY * day(year, pair(text, at + 5), pair(text, at + 8));
    if (length > 10) {
      int minutes = 60 * pair(text, at + 11) + pair(text, at + 14);
      micros += 1_000_000L * (60 * minutes + pair(text, at + 17));
    }
    for (int digit = 20, worth = 100_000; digit < length && worth > 0; digit++, worth /= 10) {
      micros += (long) worth * (text[at + digit] - '0');
    }
    return micros;
  }

  /** Counting years from March puts the leap day last. */
  private static int day(int year, int month, int day) {
    int years = month <= 2 ? year - 1 : year;
    int leapDays = years / 4 - years / 100 + years / 400;
    return 365 * years + leapDays + (153 * ((month + 9) % 12) + 2) / 5 + day;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
