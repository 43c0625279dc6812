package dev.tenon.step;

/** Which rows of a step are meant, where an incremental source feeds it. */
enum View {
  /** What all the rows ever read give. */
  WHOLE("all rows"),
  /** What the rows of this run give. */
  NEW("new rows");

  final String label;

  View(String label) {
    this.label = label;
  }

  View other() {
    return this == WHOLE ? NEW : WHOLE;
  }
}
