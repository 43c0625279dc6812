/** Writes plans as DuckDB's SQL. */
@NullMarked
package dev.tenon.sql;

import org.jspecify.annotations.NullMarked;
