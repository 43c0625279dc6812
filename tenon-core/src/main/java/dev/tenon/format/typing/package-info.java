/** Decides each column's type from all of its cells. */
@NullMarked
package dev.tenon.format.typing;

import org.jspecify.annotations.NullMarked;
