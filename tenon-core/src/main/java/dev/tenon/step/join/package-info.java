/** The join step, with its tolerances and control totals. */
@NullMarked
package dev.tenon.step.join;

import org.jspecify.annotations.NullMarked;
