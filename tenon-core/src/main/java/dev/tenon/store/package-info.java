/**
 * What outlasts a run: datasets, each pipeline's progress, and the history of runs.
 *
 * <p>A store is a folder of Parquet files that never change, and a SQLite catalog that says what
 * they make up. So one transaction covers several datasets and every source's progress, and many
 * processes can share a store.
 *
 * <pre>
 * catalog.db   tables described in format-N.sql     StoreCatalog
 * segments/    the rows of datasets and of steps    StoredTable, StagedTable
 * undo/        copies of files being appended to    AppendJournal
 * outbox/      messages not yet known to be sent    Outbox
 * locks/       empty files to lock                  StoreLock
 * </pre>
 */
@NullMarked
package dev.tenon.store;

import org.jspecify.annotations.NullMarked;
