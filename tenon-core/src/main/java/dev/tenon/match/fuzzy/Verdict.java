package dev.tenon.match.fuzzy;

import java.util.List;

/** A person's word on the rows that have these cells, whatever their case and punctuation. */
public record Verdict(List<String> one, List<String> other, boolean same) {}
