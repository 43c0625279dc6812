package dev.tenon.format.typing;

import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.value.Names;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What the files of an incremental source have shown, from run to run, of how each column spells
 * its dates and numbers. With it a later file is read as it would be beside the earlier ones.
 */
public final class KnownSpellings {
  /** The sign of a file that reads two ways by itself, and so depends on the others. */
  static final char UNSHOWN = '?';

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
          .exception(hint + ".\nThen move any archived files back and run with --reset");
    }
    all.merge(key, "" + sign, (old, one) -> old.contains(one) ? old : old + one);
  }

  private static String key(String column, String question) {
    return question + " " + Names.fold(column).replaceAll("\\R", "");
  }
}
