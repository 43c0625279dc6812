package dev.tenon.ledger;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run in the store's history.
 *
 * @param pipeline its path, from the folder that holds the store
 * @param inputs what it read, each with its version or hash
 * @param report its ledger as the JSON report; null if it failed
 */
public record PastRun(
    long number,
    String pipeline,
    Instant started,
    Instant finished,
    Map<String, String> inputs,
    @Nullable String report,
    @Nullable String error) {

  /** Among the inputs: the pipeline's own text and parameters. */
  public static final String TEXT = "(pipeline)";
}
