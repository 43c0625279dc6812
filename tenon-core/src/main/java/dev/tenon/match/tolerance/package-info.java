/** Pairs rows whose numbers or dates lie within a tolerance of each other. */
@NullMarked
package dev.tenon.match.tolerance;

import org.jspecify.annotations.NullMarked;
