/** Parquet, by way of DuckDB. */
@NullMarked
package dev.tenon.table.parquet;

import org.jspecify.annotations.NullMarked;
