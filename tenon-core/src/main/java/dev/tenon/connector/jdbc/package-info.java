/** Reads and writes database tables over JDBC. */
@NullMarked
package dev.tenon.connector.jdbc;

import org.jspecify.annotations.NullMarked;
