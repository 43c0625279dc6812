/**
 * Finds the rows that describe the same thing, from their text alone. It knows no table and no
 * engine.
 */
@NullMarked
package dev.tenon.match.fuzzy;

import org.jspecify.annotations.NullMarked;
