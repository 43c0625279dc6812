/** Settles the type of a column from all of its cells, and respells them to suit. */
@NullMarked
package dev.tenon.table.typing;

import org.jspecify.annotations.NullMarked;
