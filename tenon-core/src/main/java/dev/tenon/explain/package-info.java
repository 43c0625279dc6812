/**
 * Answers questions about a run: what almost matched, what conflicted, and where a value came from.
 */
@NullMarked
package dev.tenon.explain;

import org.jspecify.annotations.NullMarked;
