/** How the keys of a step's inputs are folded, counted and checked. */
@NullMarked
package dev.tenon.step.keys;

import org.jspecify.annotations.NullMarked;
