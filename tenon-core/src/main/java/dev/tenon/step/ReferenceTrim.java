package dev.tenon.step;

import dev.tenon.plan.Count;
import dev.tenon.plan.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a run is to drop of the history that the store keeps of a reference topic. Times are in
 * microseconds.
 *
 * @param reference the read of that topic
 * @param kept its rows that stay, if any go now
 * @param cut rows before this time may go in a later run
 * @param spare how many of the rows that stay are before the cut
 * @param gone rows before this time have gone
 */
public record ReferenceTrim(
    String reference, @Nullable Table kept, Count cut, Count spare, long gone) {}
