/** The studio's HTTP side. It holds no rule about data. */
@NullMarked
package dev.tenon.studio;

import org.jspecify.annotations.NullMarked;
