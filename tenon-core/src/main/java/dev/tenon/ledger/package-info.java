/** What became of every row of a run, as figures, a summary and a report. */
@NullMarked
package dev.tenon.ledger;

import org.jspecify.annotations.NullMarked;
