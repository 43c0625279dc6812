/** The steps that filter, compute, sort, stack and reshape rows. */
@NullMarked
package dev.tenon.step.reshape;

import org.jspecify.annotations.NullMarked;
