/** Recognises the numbers and dates in single cells. */
@NullMarked
package dev.tenon.format.cell;

import org.jspecify.annotations.NullMarked;
