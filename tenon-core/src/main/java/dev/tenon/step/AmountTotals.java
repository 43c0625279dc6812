package dev.tenon.step;

import dev.tenon.plan.Select;
import dev.tenon.value.Column;
import java.util.List;

/**
 * The columns of one side of a reconciliation that hold money, and their sums.
 *
 * @param sums a row for matched rows and one for the others: which it is, then each column's sum
 * @param counterparts for each column, the index of the other side's that holds the same, or -1
 */
public record AmountTotals(
    String input, List<Column> columns, Select sums, List<Integer> counterparts) {}
