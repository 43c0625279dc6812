package dev.tenon.ledger;

import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A ledger as a few lines for a person: the counts, then only what deserves attention. */
public final class Summary {
  private static final String GAP = "   ";

  /** How a piece of a line should stand out. */
  public enum Emphasis {
    STEP,
    ATTENTION
  }

  private final BiFunction<Emphasis, String, String> paint;
  private final StringBuilder text = new StringBuilder();

  private Summary(BiFunction<Emphasis, String, String> paint) {
    this.paint = paint;
  }

  public static String of(Ledger ledger) {
    return of(ledger, (emphasis, piece) -> piece);
  }

  public static String of(Ledger ledger, BiFunction<Emphasis, String, String> paint) {
    Summary summary = new Summary(paint);
    int width = widest(ledger.steps(), StepAccount::name);
    ledger.steps().forEach(step -> summary.add(step, width));
    return summary.text.toString();
  }

  private void add(StepAccount step, int width) {
    String did =
        step.location() == null
            ? step.kind()
            : (step.kind().equals("write") ? "wrote " : "read ")
                + Wording.printable(step.location());
    text.append(paint.apply(Emphasis.STEP, padded(step.name(), width)));
    text.append(GAP).append(did).append(GAP).append(Wording.count(step.rows(), "row")).append('\n');
    boolean passesAllOn = List.of("write", "convert", "sort").contains(step.kind());
    if (!passesAllOn) {
      int nameWidth = widest(step.inputs(), InputAccount::name);
      int rowsWidth = widest(step.inputs(), input -> Wording.count(input.rows(), "row"));
      for (InputAccount input : step.inputs()) {
        String rows = Wording.count(input.rows(), "row");
        text.append("  ").append(padded(input.name(), nameWidth));
        text.append(GAP).append(" ".repeat(rowsWidth - rows.length())).append(rows);
        fates(step, input).forEach(fate -> text.append(GAP).append(fate));
        text.append('\n');
      }
    }
    FindingsText.of(step).forEach(this::note);
  }

  private void note(String note) {
    text.append("  ").append(paint.apply(Emphasis.ATTENTION, Wording.printable(note))).append('\n');
  }

  private List<String> fates(StepAccount step, InputAccount input) {
    List<String> fates = new ArrayList<>();
    switch (step.kind()) {
      case "join", "merge", "lookup" -> {
        String loose =
            input.loose() == 0
                ? ""
                : " (" + Wording.number(input.loose()) + " spelled differently)";
        fates.add(Wording.number(input.matched()) + " matched" + loose);
        addIfAny(fates, input.unmatched(), "unmatched");
      }
      case "filter" -> {
        fates.add(Wording.number(input.matched()) + " kept");
        addIfAny(fates, input.unmatched(), "rejected");
      }
      case "dedupe" -> fates.add(Wording.number(input.matched()) + " kept");
      default -> addIfAny(fates, input.unmatched(), "with no values");
    }
    addIfAny(fates, input.blankKey(), "with a blank key");
    addIfAny(fates, input.duplicates(), input.duplicates() == 1 ? "duplicate" : "duplicates");
    addIfAny(fates, input.held(), "held");
    if (input.dropped() > 0) {
      fates.add("(" + Wording.number(input.dropped()) + " left out)");
    }
    return fates;
  }

  private void addIfAny(List<String> fates, long count, String what) {
    if (count > 0) {
      fates.add(paint.apply(Emphasis.ATTENTION, Wording.number(count) + " " + what));
    }
  }

  private static <T> int widest(List<T> items, Function<T, String> text) {
    return items.stream()
        .map(text)
        .map(Wording::printable)
        .mapToInt(String::length)
        .max()
        .orElse(0);
  }

  private static String padded(String name, int width) {
    String shown = Wording.printable(name);
    return shown + " ".repeat(width - shown.length());
  }
}
