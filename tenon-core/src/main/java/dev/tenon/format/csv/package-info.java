/** Reads and writes delimited text. */
@NullMarked
package dev.tenon.format.csv;

import org.jspecify.annotations.NullMarked;
