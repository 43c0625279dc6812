package dev.tenon.ledger;

import java.util.Map;

/**
 * Columns on which two tables could be joined.
 *
 * @param keys from the left's names to the right's
 * @param relation as {@code expect:} spells it
 */
public record KeySuggestion(
    Map<String, String> keys,
    long leftRows,
    long leftMatched,
    long rightRows,
    long rightMatched,
    String relation) {}
