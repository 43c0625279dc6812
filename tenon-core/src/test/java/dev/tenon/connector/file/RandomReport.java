package dev.tenon.connector.file;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * A random table, and the lines of a report that holds it.
 *
 * <p>It makes only what a reader can tell apart: each table has a column of dates and one of
 * amounts with no blanks, and captions and notes stand in a first column of dates.
 */
final class RandomReport {
  private static final List<String> WORDS =
      List.of("Acme", "Birch & Co", "Lee, Ann", "5\" nail", "Müller", "a;b", "TOTAL GAS", "Fuel");
  private static final List<String> TITLES =
      List.of("Sales by customer", "Quarterly report 2024", "Prepared by the accounts office");
  private static final List<String> COMMENTS =
      List.of("# Station 12, north field", "# exported by the logger", "# units: metric; v2");
  private static final List<String> NOTES =
      List.of("Source: the accounts office", "* provisional", "***END OF FILE***");

  private enum Field {
    DAY,
    AMOUNT,
    PAYEE,
    COUNT,
    REMARK
  }

  private final SplittableRandom random;
  private final List<Field> fields = new ArrayList<>(List.of(Field.DAY, Field.AMOUNT));
  private final List<List<String>> lines = new ArrayList<>();
  private final List<List<String>> table = new ArrayList<>();

  RandomReport(long seed) {
    random = new SplittableRandom(seed);
    List.of(Field.PAYEE, Field.COUNT, Field.REMARK).stream()
        .filter(field -> random.nextBoolean())
        .forEach(fields::add);
    Collections.swap(fields, 0, random.nextBoolean() ? 0 : random.nextInt(fields.size()));
    Collections.swap(fields, 1, 1 + random.nextInt(fields.size() - 1));
    addPreamble();
    List<String> header = addHeader();
    addBody(header);
    if (fields.get(0) == Field.DAY && oneIn(2)) {
      addEmptyLine();
      lines.add(List.of(pick(NOTES)));
    }
  }

  /** The names, and then the rows. */
  List<List<String>> table() {
    return table;
  }

  private void addPreamble() {
    List<String> choices = oneIn(3) ? COMMENTS : TITLES;
    for (int left = random.nextInt(3); left > 0; left--) {
      lines.add(List.of(choices.get(left)));
      addEmptyLine();
    }
  }

  /** Gives the line that may be repeated among the rows; empty if there is none. */
  private List<String> addHeader() {
    List<String> names =
        fields.stream().map(field -> field.name().toLowerCase(Locale.ROOT)).toList();
    switch (random.nextInt(7)) {
      case 0 -> {
        table.add(fields.stream().map(field -> "column_" + (fields.indexOf(field) + 1)).toList());
        return List.of();
      }
      case 1 -> {
        lines.add(names);
        lines.add(fields.stream().map(field -> field == Field.AMOUNT ? "[EUR]" : "").toList());
        table.add(names);
        return List.of();
      }
      case 2 -> {
        lines.add(
            fields.stream().map(field -> fields.indexOf(field) == 0 ? "Booked" : "Paid").toList());
        lines.add(names);
        table.add(
            names.stream()
                .map(name -> (names.indexOf(name) == 0 ? "Booked " : "Paid ") + name)
                .toList());
        return List.of();
      }
      default -> {
        lines.add(names);
        table.add(names);
        return names;
      }
    }
  }

  private void addBody(List<String> header) {
    int groups = 1 + random.nextInt(3);
    boolean captions = fields.get(0) == Field.DAY && oneIn(3);
    boolean subtotals = groups > 1 && oneIn(3);
    boolean repeats = !header.isEmpty() && oneIn(4);
    BigDecimal total = BigDecimal.ZERO;
    for (int group = 0; group < groups; group++) {
      if (group > 0 && repeats) {
        lines.add(header);
      }
      if (captions) {
        lines.add(List.of(List.of("North", "South", "East").get(group)));
      }
      BigDecimal sum = BigDecimal.ZERO;
      for (int left = 2 + random.nextInt(oneIn(8) ? 200 : 5); left > 0; left--) {
        List<String> row = fields.stream().map(this::value).toList();
        sum = sum.add(new BigDecimal(row.get(fields.indexOf(Field.AMOUNT))));
        lines.add(row);
        table.add(row);
      }
      total = total.add(sum);
      if (subtotals) {
        addTotal("Subtotal", sum);
        addEmptyLine();
      }
    }
    if (oneIn(3)) {
      addTotal(pick(List.of("Total", "TOTAL", "Grand total")), total);
    }
  }

  private void addTotal(String label, BigDecimal sum) {
    Field labelled = fields.contains(Field.PAYEE) && oneIn(2) ? Field.PAYEE : Field.DAY;
    lines.add(
        fields.stream()
            .map(field -> field == labelled ? label : field == Field.AMOUNT ? plain(sum) : "")
            .toList());
  }

  private void addEmptyLine() {
    if (oneIn(2)) {
      lines.add(List.of());
    }
  }

  private String value(Field field) {
    // With no header, a column that is all blank would not be there.
    boolean mayBeBlank = table.size() != 2;
    return switch (field) {
      case DAY -> LocalDate.of(2024, 1, 1).plusDays(random.nextInt(365)).toString();
      case AMOUNT -> plain(BigDecimal.valueOf(random.nextInt(90_000) - 9_000, 2));
      case PAYEE -> pick(WORDS);
      case COUNT -> mayBeBlank && oneIn(6) ? "" : Integer.toString(1 + random.nextInt(40));
      case REMARK ->
          mayBeBlank && oneIn(2) ? "" : pick(List.of("late", "paid in cash", "see invoice"));
    };
  }

  /** As delimited text, in a random dialect. */
  String text() {
    String separator = pick(List.of(",", ";", "\t", "|"));
    String end = pick(List.of("\n", "\r\n"));
    boolean padded = oneIn(2);
    boolean allQuoted = oneIn(4);
    boolean decimalComma = oneIn(3);
    StringBuilder text = new StringBuilder(oneIn(5) ? "\uFEFF" : "");
    for (List<String> line : lines) {
      if (!line.isEmpty() && COMMENTS.contains(line.get(0))) {
        text.append(line.get(0)).append(end);
        continue;
      }
      List<String> cells = new ArrayList<>(line);
      cells.addAll(Collections.nCopies(padded ? fields.size() - line.size() : 0, ""));
      cells.replaceAll(cell -> decimalComma ? cell.replace('.', ',') : cell);
      cells.replaceAll(
          cell ->
              allQuoted || cell.contains(separator) || cell.contains("\"")
                  ? FileFixture.quoted(cell)
                  : cell);
      text.append(String.join(separator, cells)).append(end);
    }
    return text.toString();
  }

  /** As a workbook, with real numbers and dates. */
  byte[] workbook() {
    Xlsx book = new Xlsx();
    String[] rows =
        lines.stream()
            .map(line -> line.stream().map(cell -> xml(book, cell)).collect(Collectors.joining()))
            .toArray(String[]::new);
    return book.sheet("Report", rows).bytes();
  }

  private static String xml(Xlsx book, String cell) {
    if (cell.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return book.number(
          ChronoUnit.DAYS.between(LocalDate.of(1899, 12, 30), LocalDate.parse(cell)), "id:14");
    }
    return cell.matches("-?[\\d.]+") ? Xlsx.number(cell) : book.text(cell.replace("&", "&amp;"));
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
