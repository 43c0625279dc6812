package dev.tenon.value;

/** The types that a user can name in {@code types:}. */
public enum DeclaredType {
  TEXT,
  NUMBER,
  BOOLEAN,
  DATE,
  TIMESTAMP
}
