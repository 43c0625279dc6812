/** Has a cluster read and write files itself, by the same rules. */
@NullMarked
package dev.tenon.connector.file.cluster;

import org.jspecify.annotations.NullMarked;
