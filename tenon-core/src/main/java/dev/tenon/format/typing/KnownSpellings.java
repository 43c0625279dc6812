package dev.tenon.format.typing;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Names;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the files of an incremental source have shown, from run to run, of how each column spells
 * its dates and numbers. With it a later file is read as it would be beside the earlier ones.
 */
public final class KnownSpellings {
  /** The sign of a file that reads two ways by itself, and so depends on the others. */
  static final char UNSHOWN = '?';

  private static final String FORM = "form";

  /** The signs seen, one character each, by question and column. */
  private final Map<String, String> earlier = new TreeMap<>();

  private final Map<String, String> all = new TreeMap<>();

  /** Goes on from what {@link #text} gave, or from nothing if that is empty. */
  public KnownSpellings(String text) {
    text.lines().map(line -> line.split(" ", 2)).forEach(words -> earlier.put(words[1], words[0]));
    all.putAll(earlier);
  }

  /** Goes back to what earlier runs have shown, before another choice of files is read. */
  public void forgetNew() {
    all.clear();
    all.putAll(earlier);
  }

  /** The store keeps this. */
  public String text() {
    return all.entrySet().stream()
        .map(entry -> entry.getValue() + " " + entry.getKey())
        .collect(Collectors.joining("\n"));
  }

  /** The signs that the files of earlier runs showed. */
  String shown(String column, String question) {
    return earlier.getOrDefault(key(column, question), "").replace("" + UNSHOWN, "");
  }

  /** Takes in one file's sign, unless earlier rows would have been read otherwise beside it. */
  void note(String column, String question, char sign, Supplier<String> cell, String hint) {
    String key = key(column, question);
    String before = earlier.getOrDefault(key, "");
    if (before.indexOf(UNSHOWN) >= 0 && before.indexOf(sign) < 0 && before.length() <= 2) {
      throw Problem.of(
              "earlier runs read values of "
                  + Wording.printable(column)
                  + " that read two ways; now "
                  + cell.get()
                  + ", which changes how they would be read")
          .exception(hint + ".\nThen run with --reset");
    }
    all.merge(key, "" + sign, (old, one) -> old.contains(one) ? old : old + one);
  }

  /** Takes in the form of this run's cells, in place of that of any other reading of them. */
  public void noteForm(String column, CellForm form) {
    String before = earlier.getOrDefault(key(column, FORM), "");
    all.put(key(column, FORM), before.indexOf(form.sign) < 0 ? before + form.sign : before);
  }

  /** Assumes the worst of a column that earlier runs read, if its form was not recorded. */
  public void assumeRespelled(String column) {
    earlier.putIfAbsent(key(column, FORM), "" + CellForm.RESPELLED.sign);
    all.putIfAbsent(key(column, FORM), "" + CellForm.RESPELLED.sign);
  }

  /** The forms that the column's cells had in earlier runs. */
  public Set<CellForm> earlierForms(String column) {
    return forms(earlier, column);
  }

  /** Likewise, with this run's. */
  public Set<CellForm> forms(String column) {
    return forms(all, column);
  }

  private static Set<CellForm> forms(Map<String, String> signs, String column) {
    return Stream.of(CellForm.values())
        .filter(form -> signs.getOrDefault(key(column, FORM), "").indexOf(form.sign) >= 0)
        .collect(Collectors.toSet());
  }

  private static String key(String column, String question) {
    return question + " " + Names.fold(column).replaceAll("\\R", "");
  }
}
