/** Reads YAML with positions, and binds it to records. */
@NullMarked
package dev.tenon.yaml;

import org.jspecify.annotations.NullMarked;
