/** Reads and writes Parquet. */
@NullMarked
package dev.tenon.format.parquet;

import org.jspecify.annotations.NullMarked;
