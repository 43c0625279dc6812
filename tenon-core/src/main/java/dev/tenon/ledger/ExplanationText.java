package dev.tenon.ledger;

import dev.tenon.ledger.Explanation.Cell;
import dev.tenon.problem.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** An explanation for a person. */
public final class ExplanationText {
  private static final String GAP = "   ";
  private static final int MOST_AGREEING = 3;

  private final StringBuilder text = new StringBuilder();

  private ExplanationText() {}

  public static String of(Explanation why) {
    ExplanationText writer = new ExplanationText();
    writer.write(why);
    return writer.text.toString();
  }

  private void write(Explanation why) {
    String asked = pairs(why.where());
    if (!why.found()) {
      line("", "No row of " + why.step() + " has " + asked + ".");
    }
    for (Explanation.Loss loss : why.losses()) {
      line("", "");
      String from = loss.place() == null ? "" : ", from " + loss.place() + ",";
      line(
          "",
          "A row of %s%s was dropped by %s (%s):"
              .formatted(loss.input(), from, loss.step(), loss.kind()));
      line("  ", loss.reason() + (loss.values().isEmpty() ? "" : GAP + pairs(loss.values())));
    }
    for (int row = 0; row < why.rows().size(); row++) {
      if (!text.isEmpty()) {
        line("", "");
      }
      line(
          "",
          why.found()
              ? "A row of " + why.step() + " with " + asked + ":"
              : why.where().size() == 1
                  ? "An earlier row that has it went into this row:"
                  : "An earlier row that has some of it went into this row:");
      why.rows().get(row).forEach(cell -> cell(cell, "  "));
    }
    if (why.more()) {
      line("", "");
      line("", "There are more such rows; another --where narrows them down.");
    }
    if (!why.opaque().isEmpty()) {
      line("", "Rows cannot be followed through a sql step: " + Wording.list(why.opaque()) + ".");
    } else if (!why.found() && why.losses().isEmpty() && why.rows().isEmpty()) {
      line("", "Nor does any row of the inputs before it.");
    }
  }

  private void cell(Cell cell, String indent) {
    String value = cell.value().isEmpty() ? " is blank" : " = \"" + cell.value() + '"';
    String said =
        switch (cell.part()) {
          case RESULT -> cell.column() + value;
          case BLANK -> "blank  " + cell.input() + "." + cell.column();
          default ->
              "%-7s%s.%s%s"
                  .formatted(
                      cell.part().name().toLowerCase(Locale.ROOT),
                      cell.input(),
                      cell.column(),
                      value);
        };
    line(
        indent,
        said
            + (cell.place() == null ? "" : GAP + cell.place())
            + (cell.note() == null ? "" : GAP + "(" + cell.note() + ")"));
    Explanation.Making making = cell.making();
    if (making != null && cell.part() != Explanation.Part.AGREED) {
      line(indent + "  ", making.step() + ": " + making.rule());
      parts(making, indent + "    ");
    }
  }

  private void parts(Explanation.Making making, String indent) {
    List<Cell> from = making.from();
    if (from.size() == 1
        && from.get(0).part() == Explanation.Part.WON
        && from.get(0).making() == null) {
      // It would only repeat the line above.
      return;
    }
    int agreeing = 0;
    for (Cell part : from) {
      if (part.part() != Explanation.Part.AGREED || ++agreeing <= MOST_AGREEING) {
        cell(part, indent);
      }
    }
    if (making.more()) {
      line(indent, "and more");
    } else if (agreeing > MOST_AGREEING) {
      line(indent, "and " + (agreeing - MOST_AGREEING) + " more with the same value");
    }
  }

  private static String pairs(Map<String, String> values) {
    return values.entrySet().stream()
        .map(
            pair ->
                pair.getKey()
                    + (pair.getValue().isEmpty()
                        ? " blank"
                        : " = " + Wording.quoted(pair.getValue())))
        .collect(Collectors.joining(", "));
  }

  private void line(String indent, String line) {
    text.append(indent).append(Wording.printable(line)).append('\n');
  }
}
