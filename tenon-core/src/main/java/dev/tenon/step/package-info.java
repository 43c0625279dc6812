/**
 * The pipeline file and its steps. A step is one record: its options, and how it lowers to the
 * plan.
 */
@NullMarked
package dev.tenon.step;

import org.jspecify.annotations.NullMarked;
