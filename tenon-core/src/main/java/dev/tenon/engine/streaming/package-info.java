/**
 * Streams a large file past a table in memory, for the joins and lookups that are no more than
 * that. It gives the same bytes and counts as the engine or, on meeting anything that a guard might
 * care about, gives way to it.
 */
@NullMarked
package dev.tenon.engine.streaming;

import org.jspecify.annotations.NullMarked;
