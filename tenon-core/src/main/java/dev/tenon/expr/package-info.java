/** The expression language, and the engine-neutral scalars that it compiles to. */
@NullMarked
package dev.tenon.expr;

import org.jspecify.annotations.NullMarked;
