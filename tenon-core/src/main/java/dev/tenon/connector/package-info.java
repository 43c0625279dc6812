/** The contract for a kind of location, such as files or database tables. */
@NullMarked
package dev.tenon.connector;

import org.jspecify.annotations.NullMarked;
