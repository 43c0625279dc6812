package dev.tenon.plan;

import java.util.List;

/**
 * Says that a step reads only sources, treats each key by itself, and gives its rows in the order
 * of the first key part, then those with blank keys. So it can be run one range of keys at a time.
 *
 * @param inputs each source, with its key and all its columns
 * @param numeric whether that part sorts by value; else it is ASCII, and sorts without its case
 * @param undecided the keys of a range that cannot be judged without the other ranges. If there are
 *     any, the step is run whole
 */
public record RangePartitioning(List<StreamingJoin.Side> inputs, boolean numeric, Count undecided)
    implements FastPath {}
