/** The lookup step, with its windows of time. */
@NullMarked
package dev.tenon.step.lookup;

import org.jspecify.annotations.NullMarked;
