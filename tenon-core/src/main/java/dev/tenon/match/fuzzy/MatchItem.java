package dev.tenon.match.fuzzy;

import java.util.List;

/**
 * A row to be matched.
 *
 * @param list which input it is of, from 0
 * @param block its exact keys; only rows of one block meet
 * @param cells the compared values, and then any others by which a verdict knows it; a blank is
 *     empty
 */
record MatchItem(int list, String block, List<String> cells) {}
