/**
 * Fast paths that work on the bytes of clean CSV files: a join that streams a large file past a
 * table in memory, and the splitting of a large merge by range of key. Both give the same bytes and
 * counts as the engine would alone.
 */
@NullMarked
package dev.tenon.engine.streaming;

import org.jspecify.annotations.NullMarked;
