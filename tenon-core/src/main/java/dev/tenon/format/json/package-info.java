/** Reads and writes JSON and JSON Lines. */
@NullMarked
package dev.tenon.format.json;

import org.jspecify.annotations.NullMarked;
