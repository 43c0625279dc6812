/** The read and write steps. */
@NullMarked
package dev.tenon.step.io;

import org.jspecify.annotations.NullMarked;
