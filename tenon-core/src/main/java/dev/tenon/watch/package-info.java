/** Runs pipelines again when their inputs change or their schedule is due. */
@NullMarked
package dev.tenon.watch;

import org.jspecify.annotations.NullMarked;
