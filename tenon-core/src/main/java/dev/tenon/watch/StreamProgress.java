package dev.tenon.watch;

import dev.tenon.ledger.Ledger;
import java.util.List;

/**
 * How a stream is doing. The API gives it out as a {@code Flow}, which says what each part means.
 */
public record StreamProgress(
    long increments, long messages, double rate, long lag, Ledger total, List<String> notices) {}
