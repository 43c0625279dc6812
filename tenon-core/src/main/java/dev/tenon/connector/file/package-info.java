/** Reads files as tables, and writes tables as files. */
@NullMarked
package dev.tenon.connector.file;

import org.jspecify.annotations.NullMarked;
