/**
 * Columns, their types, and the rules about data that every part must agree on.
 *
 * <p>A cell is its text; only its column has a type. So digits survive as they were written, and a
 * value is cast only where a step computes with it.
 */
@NullMarked
package dev.tenon.value;

import org.jspecify.annotations.NullMarked;
