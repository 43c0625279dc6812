package dev.tenon.ledger;

import dev.tenon.value.Column;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a dataset.
 *
 * @param action what made it, such as {@code append} or {@code rollback to 3}
 * @param run its number in the history, unless a command made it
 * @param pipeline that run's
 */
public record DatasetVersion(
    String dataset,
    long number,
    Instant made,
    String action,
    long rows,
    List<Column> columns,
    @Nullable Long run,
    @Nullable String pipeline) {}
