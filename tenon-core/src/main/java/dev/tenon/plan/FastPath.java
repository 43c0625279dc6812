package dev.tenon.plan;

/**
 * Something about a step that lets it be run more quickly than its plan would. The plan stays the
 * truth: a fast path gives the same bytes and counts, and the runner may always ignore it.
 */
public sealed interface FastPath permits StreamingJoin, RangePartitioning {}
