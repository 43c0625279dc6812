/** Delimited text. */
@NullMarked
package dev.tenon.table.text;

import org.jspecify.annotations.NullMarked;
