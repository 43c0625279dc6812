/** Answers questions about a pipeline without writing anything: its rows, its SQL and why. */
@NullMarked
package dev.tenon.inspect;

import org.jspecify.annotations.NullMarked;
