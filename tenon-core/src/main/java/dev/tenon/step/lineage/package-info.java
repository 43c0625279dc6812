/** What a step records so that reports and {@code why} can ask about its rows afterwards. */
@NullMarked
package dev.tenon.step.lineage;

import org.jspecify.annotations.NullMarked;
