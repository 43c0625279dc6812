package dev.tenon.connector.file;

import dev.tenon.value.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A table of awkward values, each spelled as its column's kind requires. */
record RandomTable(List<String> names, List<Kind> kinds, List<List<String>> rows) {
  private static final List<Kind> KINDS =
      List.of(
          Kind.TEXT,
          Kind.TEXT,
          Kind.CODE,
          Kind.NUMBER,
          Kind.NUMBER,
          Kind.BOOLEAN,
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.INSTANT,
          Kind.EMPTY);
  private static final List<String> SCRAPS =
      List.of(
          ",", ";", "\t", "|", "\"", "\"\"", "'", "\n", "\r\n", "\r", " ", "  ", "\\", "=", "+",
          "-", "@", "(", "#", "<&>", "_x000D_", "_x0041", "\u0001", "\u00a0", "é", "東", "😀", "NA",
          "Ann", "7", "0");

  static RandomTable of(Random random) {
    List<String> names = new ArrayList<>(List.of("id"));
    List<Kind> kinds = new ArrayList<>(List.of(Kind.NUMBER));
    for (int column = random.nextInt(7); column >= 0; column--) {
      names.add("n" + text(random) + column);
      kinds.add(pick(random, KINDS));
    }
    List<List<String>> rows = new ArrayList<>();
    for (int count = 1 + random.nextInt(12); rows.size() < count; ) {
      List<String> row = new ArrayList<>(List.of(String.valueOf(rows.size())));
      for (Kind kind : kinds.subList(1, kinds.size())) {
        row.add(!rows.isEmpty() && random.nextInt(5) == 0 ? "" : value(kind, random));
      }
      rows.add(row);
    }
    return new RandomTable(names, kinds, rows);
  }

  static <T> T pick(Random random, List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private static String value(Kind kind, Random random) {
    return switch (kind) {
      case EMPTY -> "";
      case TEXT -> text(random) + "word" + text(random);
      case CODE -> "0" + random.nextInt(1000);
      case BOOLEAN -> String.valueOf(random.nextBoolean());
      case NUMBER -> {
        BigDecimal number =
            new BigDecimal(new BigInteger(1 + random.nextInt(80), random), random.nextInt(9));
        yield (random.nextBoolean() ? number : number.negate())
            .stripTrailingZeros()
            .toPlainString();
      }
      case DATE -> LocalDate.of(1850, 1, 1).plusDays(random.nextInt(100_000)).toString();
      case TIMESTAMP ->
          value(Kind.DATE, random)
              + time(random)
              + pick(random, List.of("", "", ".5", ".999", ".000001", ".123456789"));
      case INSTANT -> value(Kind.DATE, random) + time(random) + "+00";
    };
  }

  private static String time(Random random) {
    return String.format(
        Locale.ROOT, " %02d:%02d:%02d", random.nextInt(24), random.nextInt(60), random.nextInt(60));
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    for (int count = random.nextInt(4); count > 0; count--) {
      text.append(pick(random, SCRAPS));
    }
    return text.toString();
  }
}
