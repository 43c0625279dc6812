package dev.tenon.format.csv;

import dev.tenon.format.CsvSpelling;
import dev.tenon.format.ExistingTable;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.CellClassifier;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.DatePattern;
import dev.tenon.value.Kind;
import dev.tenon.value.spelling.CellShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How an existing table spells its numbers, dates and booleans, column by column. */
public final class ExistingSpelling {
  /**
   * So many of the table's last rows are gone by, with the last cell of a column that they lack.
   */
  private static final int ROWS = 200;

  /** With three decimals, either mark may be taken to part thousands. */
  private static final Pattern READS_TWO_WAYS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

  private final ExistingTable old;
  private final WriteSettings settings;
  private final CsvSpelling asked;
  private final List<RowBuffer> rows = new ArrayList<>();
  private final List<UnaryOperator<String>> spellings = new ArrayList<>();

  public ExistingSpelling(ExistingTable old, WriteSettings settings, ScanJob job) {
    this.old = old;
    this.settings = settings;
    asked = SpellingOptions.of(settings.options().file(), ',', settings.columns());
    sample(job);
    for (int column = 0; column < settings.columns().size(); column++) {
      Kind kind = settings.columns().get(column).type().kind();
      spellings.add(
          kind == Kind.NUMBER || (kind == Kind.CODE && oldKind(column) == Kind.NUMBER)
              ? numbers(column)
              : kind == Kind.BOOLEAN
                  ? booleans(column)
                  : kind.isTemporal() ? dates(column) : UnaryOperator.identity());
    }
  }

  /** Takes a cell as an engine spells it. */
  public String spell(int column, String cell) {
    return cell.isEmpty() ? cell : spellings.get(column).apply(cell);
  }

  /** Some of the old rows, the latest last. Each column that has a value has one among them. */
  public List<RowBuffer> rows() {
    return rows;
  }

  /** The kind of the old cells; empty for a new column. */
  public Kind oldKind(int column) {
    return column < old.columns().size() ? old.columns().get(column).type().kind() : Kind.EMPTY;
  }

  private void sample(ScanJob job) {
    Set<Integer> unseen = new HashSet<>(old.fields());
    unseen.removeIf(field -> old.survey().column(field).filled() == 0);
    long left = old.survey().rows();
    for (int piece = 0; piece < old.body().pieces(); piece++) {
      boolean isLast = piece == old.body().pieces() - 1;
      if (!isLast && unseen.isEmpty() && left - old.body().rowsIn(piece) >= ROWS) {
        left -= old.body().rowsIn(piece);
        continue;
      }
      try (RowReader reader = old.body().rows(piece, job)) {
        for (RowBuffer row; (row = reader.next()) != null; left--) {
          if (left <= ROWS || unseen.removeIf(row::isFilled)) {
            rows.add(row.copy());
          }
        }
      }
    }
  }

  private List<String> cells(int column) {
    if (oldKind(column) == Kind.EMPTY) {
      return List.of();
    }
    int field = old.fields().get(column);
    CellClassifier classifier = new CellClassifier(CellRules.NONE);
    return rows.stream()
        .filter(row -> row.isFilled(field) && classifier.read(row, field) != CellShape.MISSING)
        .map(row -> row.trimmedText(field))
        .toList();
  }

  private boolean shows(int column, CellShape shape) {
    return oldKind(column) != Kind.EMPTY
        && old.survey().column(old.fields().get(column)).has(shape);
  }

  /** The column itself, and then the others of its kind, which it follows if it shows nothing. */
  private IntStream models(int column, Predicate<Kind> alike) {
    return IntStream.concat(IntStream.of(column), IntStream.range(0, old.columns().size()))
        .filter(each -> alike.test(oldKind(each)));
  }

  private UnaryOperator<String> numbers(int column) {
    Character given = old.settings().rules().decimalMark();
    int model =
        models(column, kind -> kind == Kind.NUMBER)
            .filter(
                each -> shows(each, CellShape.COMMA_NUMBER) || shows(each, CellShape.POINT_NUMBER))
            .findFirst()
            .orElse(-1);
    char mark =
        given != null ? given : model >= 0 && shows(model, CellShape.COMMA_NUMBER) ? ',' : '.';
    boolean settled =
        given != null
            || model == column
            || (mark == '.' && old.body().conventions().assumesPoint());
    return cell ->
        (!settled && READS_TWO_WAYS.matcher(cell).matches() ? cell + "0" : cell).replace('.', mark);
  }

  private UnaryOperator<String> booleans(int column) {
    List<String> cells =
        models(column, kind -> kind == Kind.BOOLEAN)
            .mapToObj(this::cells)
            .findFirst()
            .orElse(List.of());
    String last = cells.isEmpty() ? "true" : cells.get(cells.size() - 1);
    Map<String, String> words = new HashMap<>();
    for (String word : List.of("True", "False")) {
      String small = word.toLowerCase(Locale.ROOT);
      words.put(
          small,
          Character.isUpperCase(last.charAt(1))
              ? word.toUpperCase(Locale.ROOT)
              : Character.isUpperCase(last.charAt(0)) ? word : small);
    }
    cells.forEach(cell -> words.put(cell.toLowerCase(Locale.ROOT), cell));
    return cell -> words.getOrDefault(cell, cell);
  }

  private UnaryOperator<String> dates(int column) {
    String given = asked.of(settings.columns().get(column).name()).dateFormat();
    DatePattern pattern = given == null ? null : new DatePattern(given.strip());
    List<String> own = cells(column);
    if (given != null
        && pattern != null
        && (own.isEmpty() || own.stream().anyMatch(cell -> pattern.read(cell, 9) != null))) {
      return inFormat(column, given);
    }
    CellClassifier classifier = new CellClassifier(CellRules.NONE);
    for (int model : models(column, Kind::isTemporal).toArray()) {
      List<String> cells =
          cells(model).stream().filter(cell -> shapeOf(cell, classifier).isDate()).toList();
      if (!cells.isEmpty()) {
        boolean monthFirst =
            pattern == null
                ? shows(model, CellShape.MONTH_FIRST)
                : pattern.indexOf('M') < pattern.indexOf('d');
        ExistingDates spelling = new ExistingDates(cells, monthFirst);
        if (model == column || spelling.isUnmistakable()) {
          return spelling::spell;
        }
      }
    }
    return UnaryOperator.identity();
  }

  private static CellShape shapeOf(String cell, CellClassifier classifier) {
    RowBuffer row = new RowBuffer();
    row.put(0, cell, 0);
    return classifier.read(row, 0);
  }

  private UnaryOperator<String> inFormat(int column, String format) {
    DateSpeller speller = new DateSpeller(format);
    return cell -> {
      String spelled = speller.spell(cell);
      if (spelled == null) {
        throw Problem.of(
                "%s has %s, which the date format %s cannot hold"
                    .formatted(
                        Wording.printable(settings.columns().get(column).name()),
                        cell,
                        Wording.quoted(format)))
            .exception("change the value with convert, or write to another file");
      }
      return spelled;
    };
  }
}
