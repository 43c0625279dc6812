/** Names files in a way that can be sent to another machine. */
@NullMarked
package dev.tenon.format.address;

import org.jspecify.annotations.NullMarked;
