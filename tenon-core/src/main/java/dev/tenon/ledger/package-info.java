/**
 * What became of every row of a run.
 *
 * <p>A {@link Ledger} has a {@link StepAccount} for each step, and that has an {@link InputAccount}
 * for each input, whose counts must add up. {@link Summary}, {@link JsonReport} and {@link
 * HtmlReport} show it.
 */
@NullMarked
package dev.tenon.ledger;

import org.jspecify.annotations.NullMarked;
