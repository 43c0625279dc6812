/** Finds the table among a file's titles, totals and notes. */
@NullMarked
package dev.tenon.format.layout;

import org.jspecify.annotations.NullMarked;
