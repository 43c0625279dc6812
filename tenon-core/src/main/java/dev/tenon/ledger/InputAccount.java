package dev.tenon.ledger;

/**
 * What became of one input's rows: {@code rows = matched + unmatched + blankKey + duplicates +
 * held}. In a step that pairs nothing, the rows that it uses are matched and those that it rejects
 * unmatched.
 *
 * @param from the step or side table that it is
 * @param held rows that a lookup with a {@code wait} keeps for a later run
 * @param loose matched rows whose key is not spelled as a partner's is
 * @param folded rows that share their output row with another row of this input
 * @param dropped rows, other than duplicates, that a join or merge leaves out of its result
 */
public record InputAccount(
    String name,
    String from,
    long rows,
    long matched,
    long unmatched,
    long blankKey,
    long duplicates,
    long held,
    long loose,
    long folded,
    long dropped) {

  public InputAccount {
    if (rows != matched + unmatched + blankKey + duplicates + held) {
      throw new IllegalStateException("the ledger of " + name + " does not balance");
    }
  }
}
