package dev.tenon.match.fuzzy;

/** Which side of a pairing may share a partner: none is one-to-one, and left is many-to-one. */
public enum PairCardinality {
  /** Each row has at most one. */
  NONE,
  /** Several of the left's may have one of the right's. */
  LEFT,
  RIGHT,
  /** There is one list, in which any number of rows may be the same thing. */
  ALL;

  /** Whether a row of this side, 0 or 1, is used up by one partner. */
  boolean usesUp(int side) {
    return this == NONE || this == (side == 0 ? LEFT : RIGHT);
  }
}
