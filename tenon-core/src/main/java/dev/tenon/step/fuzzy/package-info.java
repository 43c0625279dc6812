/** The fuzzy matching that a join, a merge and a dedupe share. */
@NullMarked
package dev.tenon.step.fuzzy;

import org.jspecify.annotations.NullMarked;
