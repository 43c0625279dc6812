/** The merge and dedupe steps, which give one row for each key. */
@NullMarked
package dev.tenon.step.merge;

import org.jspecify.annotations.NullMarked;
