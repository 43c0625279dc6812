/** Reads and writes the versioned datasets of the store. */
@NullMarked
package dev.tenon.connector.dataset;

import org.jspecify.annotations.NullMarked;
