package dev.tenon.explain;

import dev.tenon.ledger.Findings.Mend.Conversion;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One way in which two keys can almost meet: they differ in these parts, and agree in the others.
 *
 * @param forms for a part as spelled; parts that are alike share one
 * @param holds whether two parts that share a form are alike
 * @param guess whether two different things may well be alike in this way
 */
record NearMissRule(
    String reason,
    List<Integer> parts,
    Function<String, List<String>> forms,
    BiPredicate<String, String> holds,
    boolean guess,
    @Nullable Remedy remedy) {

  /**
   * A change to the pipeline.
   *
   * @param effect what a part, as spelled, is compared as afterwards; empty for a blank
   */
  record Remedy(Change change, UnaryOperator<String> effect) {}

  /** What to change, in words and as data. */
  record Change(String words, Map<String, String> options, List<Conversion> conversions) {
    static Change ofOption(String key, String value) {
      return new Change(key + ": " + value, Map.of(key, value), List.of());
    }
  }

  /** Parts are alike if the function makes them equal. */
  static NearMissRule sameAfter(String reason, List<Integer> parts, UnaryOperator<String> form) {
    return new NearMissRule(
        reason, parts, text -> List.of(form.apply(text)), (one, other) -> true, false, null);
  }

  NearMissRule onlyIf(BiPredicate<String, String> test) {
    return new NearMissRule(reason, parts, forms, test, guess, remedy);
  }

  NearMissRule mendedBy(Change change, UnaryOperator<String> effect) {
    return new NearMissRule(reason, parts, forms, holds, guess, new Remedy(change, effect));
  }
}
