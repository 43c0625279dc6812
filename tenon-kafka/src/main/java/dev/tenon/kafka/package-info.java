/**
 * Kafka's topics as sources and outputs, with each message read and written exactly once.
 *
 * <p>Tenon commits no offsets to the broker. A read gives a {@link TopicCursor}, which the store
 * commits together with the run's outputs, so a failed run reads the same messages again. For
 * writes, see {@link KafkaTransaction}.
 *
 * <pre>
 * read    OffsetRanges -> MessageFetcher -> MessageSpool -> MessageGrid -> TopicSource
 * write   TopicWriting -> a file of messages -> KafkaTransaction
 * </pre>
 */
@NullMarked
package dev.tenon.kafka;

import org.jspecify.annotations.NullMarked;
