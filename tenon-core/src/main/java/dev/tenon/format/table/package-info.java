/** Makes one typed table of grids, wherever they came from. */
@NullMarked
package dev.tenon.format.table;

import org.jspecify.annotations.NullMarked;
