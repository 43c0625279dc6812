/** Kafka's topics as sources and outputs. */
@NullMarked
package dev.tenon.kafka;

import org.jspecify.annotations.NullMarked;
