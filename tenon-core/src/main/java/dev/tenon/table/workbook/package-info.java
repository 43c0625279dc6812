/** Excel workbooks. */
@NullMarked
package dev.tenon.table.workbook;

import org.jspecify.annotations.NullMarked;
