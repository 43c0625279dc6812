package dev.tenon.store;

import org.jspecify.annotations.Nullable;

/**
 * A file that an incremental step has read.
 *
 * @param path from the pipeline's folder
 * @param archiveAs likewise: where it is yet to be moved
 */
public record ConsumedFile(String path, String stamp, String hash, @Nullable String archiveAs) {}
