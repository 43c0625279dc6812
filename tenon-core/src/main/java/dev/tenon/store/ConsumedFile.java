package dev.tenon.store;

import org.jspecify.annotations.Nullable;

/**
 * A file that an incremental step has read.
 *
 * @param path relative to the pipeline's folder
 * @param stamp its {@link Fingerprints#stamp}; while that is unchanged, the file is not hashed
 *     again
 * @param archiveAs the relative path that it is still to be moved to, if any
 */
public record ConsumedFile(String path, String stamp, String hash, @Nullable String archiveAs) {}
