/** Database tables, read and written over JDBC. */
@NullMarked
package dev.tenon.database;

import org.jspecify.annotations.NullMarked;
