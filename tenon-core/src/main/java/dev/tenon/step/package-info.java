/**
 * What every kind of step is built on: the {@link dev.tenon.step.Step} contract and its helpers.
 */
@NullMarked
package dev.tenon.step;

import org.jspecify.annotations.NullMarked;
