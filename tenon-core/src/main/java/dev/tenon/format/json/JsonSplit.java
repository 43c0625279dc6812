package dev.tenon.format.json;

import java.io.Serializable;

/**
 * Some whole lines of a file of JSON.
 *
 * @param linesAbove how many come before its first
 */
record JsonSplit(long start, long end, long linesAbove) implements Serializable {
  static final JsonSplit ALL = new JsonSplit(0, Long.MAX_VALUE, 0);
}
