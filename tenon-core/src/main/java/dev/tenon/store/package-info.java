/** What outlasts a run: datasets, each pipeline's progress, and the history. */
@NullMarked
package dev.tenon.store;

import org.jspecify.annotations.NullMarked;
