/** Reads and writes Excel workbooks. */
@NullMarked
package dev.tenon.format.excel;

import org.jspecify.annotations.NullMarked;
