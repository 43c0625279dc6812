package dev.tenon.format.grid;

import java.io.Serializable;

/**
 * Numbered work that may be sent to a cluster with all that it refers to. There it may be done more
 * than once, so it changes nothing but files of its own, and gives back something small.
 */
public interface ScanTask<T> extends Serializable {
  T run(int index, ScanJob job);
}
