/** Parses a pipeline, and turns each of its steps into a plan. */
@NullMarked
package dev.tenon.compile;

import org.jspecify.annotations.NullMarked;
