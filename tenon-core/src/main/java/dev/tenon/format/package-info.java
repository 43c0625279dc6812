/** The contract for a file format, and the checked options of a read and a write. */
@NullMarked
package dev.tenon.format;

import org.jspecify.annotations.NullMarked;
