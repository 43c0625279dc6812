/** Reads files as tables, and writes tables as files. */
@NullMarked
package dev.tenon.table;

import org.jspecify.annotations.NullMarked;
