/** JSON and JSON Lines. */
@NullMarked
package dev.tenon.table.json;

import org.jspecify.annotations.NullMarked;
