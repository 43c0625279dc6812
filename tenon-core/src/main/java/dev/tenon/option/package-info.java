/** The options of a read and a write, each declared once, in the record of its group. */
@NullMarked
package dev.tenon.option;

import org.jspecify.annotations.NullMarked;
