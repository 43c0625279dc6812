/** The Java API: load or build a {@link dev.tenon.run.Pipeline}, validate it, run it. */
@NullMarked
package dev.tenon.run;

import org.jspecify.annotations.NullMarked;
