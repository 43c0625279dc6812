/** What all formats share: rows of cells, finding the header, and clean copies. */
@NullMarked
package dev.tenon.table.grid;

import org.jspecify.annotations.NullMarked;
