/** Writes plans as DuckDB's SQL. */
@NullMarked
package dev.tenon.engine.sql;

import org.jspecify.annotations.NullMarked;
