/** What the bytes of one cell say: a number, a date, a word or nothing. */
@NullMarked
package dev.tenon.table.cell;

import org.jspecify.annotations.NullMarked;
