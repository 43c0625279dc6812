/** Works out what a run must read, given what the store remembers of earlier runs. */
@NullMarked
package dev.tenon.incremental;

import org.jspecify.annotations.NullMarked;
