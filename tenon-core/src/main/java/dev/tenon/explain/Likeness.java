package dev.tenon.explain;

import dev.tenon.explain.NearMisses.Key;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One way in which two keys can almost meet.
 *
 * @param mend the change that would let them, if there is one
 * @param forms of which keys that are alike share one
 * @param holds whether two keys that share a form are alike
 */
record Likeness(
    String reason,
    @Nullable String mend,
    Function<Key, List<String>> forms,
    BiPredicate<Key, Key> holds) {}
