/** Runs plans on embedded DuckDB. */
@NullMarked
package dev.tenon.engine.duckdb;

import org.jspecify.annotations.NullMarked;
