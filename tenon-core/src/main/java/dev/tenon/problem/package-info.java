/** What is wrong with a pipeline or its data, and where. */
@NullMarked
package dev.tenon.problem;

import org.jspecify.annotations.NullMarked;
