/** The small relational plan that every step is lowered to. */
@NullMarked
package dev.tenon.plan;

import org.jspecify.annotations.NullMarked;
