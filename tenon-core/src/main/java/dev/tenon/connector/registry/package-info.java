/** Lists the kinds of location, and finds the one that a location is of. */
@NullMarked
package dev.tenon.connector.registry;

import org.jspecify.annotations.NullMarked;
