/** Runs the plans of a pipeline, and commits its outputs. */
@NullMarked
package dev.tenon.execute;

import org.jspecify.annotations.NullMarked;
