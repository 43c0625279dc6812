/** Gathers queries, and asks them of whichever engine the run uses. */
@NullMarked
package dev.tenon.engine.batch;

import org.jspecify.annotations.NullMarked;
