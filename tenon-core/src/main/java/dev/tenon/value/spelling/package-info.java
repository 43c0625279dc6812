/** How numbers are spelled, read from UTF-8 bytes. Files, expressions and both engines share it. */
@NullMarked
package dev.tenon.value.spelling;

import org.jspecify.annotations.NullMarked;
