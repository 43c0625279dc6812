package dev.tenon.explain;

import java.util.List;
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
  record Remedy(String change, UnaryOperator<String> effect) {}

  /** Parts are alike if the function makes them equal. */
  static NearMissRule sameAfter(String reason, List<Integer> parts, UnaryOperator<String> form) {
    return new NearMissRule(
        reason, parts, text -> List.of(form.apply(text)), (one, other) -> true, false, null);
  }

  NearMissRule onlyIf(BiPredicate<String, String> test) {
    return new NearMissRule(reason, parts, forms, test, guess, remedy);
  }

  NearMissRule mendedBy(String change, UnaryOperator<String> effect) {
    return new NearMissRule(reason, parts, forms, holds, guess, new Remedy(change, effect));
  }
}
