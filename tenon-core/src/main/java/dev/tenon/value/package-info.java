/** Columns and their types. A cell is its text; only its column has a type. */
@NullMarked
package dev.tenon.value;

import org.jspecify.annotations.NullMarked;
