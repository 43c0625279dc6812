package dev.tenon.plan;

/** Something about a step that lets it be run more quickly than its plan would. */
public sealed interface FastPath permits StreamingJoin, RangePartitioning {}
