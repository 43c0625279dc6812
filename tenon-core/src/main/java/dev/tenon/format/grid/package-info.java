/** The rows of one file or sheet, and the survey that reads them through. */
@NullMarked
package dev.tenon.format.grid;

import org.jspecify.annotations.NullMarked;
