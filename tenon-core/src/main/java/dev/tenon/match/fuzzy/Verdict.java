package dev.tenon.match.fuzzy;

import java.util.List;

/**
 * A person's decision that the rows with these cells are, or are not, the same thing. Case and
 * punctuation are ignored.
 */
record Verdict(List<String> one, List<String> other, boolean same) {}
