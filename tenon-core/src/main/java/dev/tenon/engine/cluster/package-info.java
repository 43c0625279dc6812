/** The contract for a cluster that runs plans in place of the embedded engine. */
@NullMarked
package dev.tenon.engine.cluster;

import org.jspecify.annotations.NullMarked;
