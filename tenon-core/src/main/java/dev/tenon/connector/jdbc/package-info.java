/**
 * Reads and writes database tables over JDBC.
 *
 * <pre>
 * read    SqlRelation (narrowed by KeyFilter or IncrementalQuery) -> RowFetcher -> CSV -> TableSource
 * write   TargetTable (checks) -> NewTable, ColumnMapping, ColumnFit -> RowLoader or TableUpsert
 *         -> DatabaseTransaction commits all the tables of one database
 * </pre>
 *
 * <p>What differs between databases is in {@link SqlDialect} and {@link DatabaseCatalog}.
 */
@NullMarked
package dev.tenon.connector.jdbc;

import org.jspecify.annotations.NullMarked;
