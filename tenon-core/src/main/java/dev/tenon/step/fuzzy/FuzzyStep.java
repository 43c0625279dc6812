package dev.tenon.step.fuzzy;

import dev.tenon.step.Step;

/**
 * A step that can match rows whose keys are only alike. The parser adds a read of its decisions
 * file, and a cluster refuses it, if its options say that it does.
 */
public interface FuzzyStep extends Step {
  FuzzyOptions fuzzyOptions();
}
