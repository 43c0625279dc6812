package dev.tenon.plan;

import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.LongStream;

/**
 * The work behind {@link ConnectedComponents}: from edges, gives each node with the least of its
 * component, unless that is itself. An engine may know it, and shrink a large graph first.
 */
public final class ComponentsRoutine implements RoutineCode {
  private static final long serialVersionUID = 1L;
  private static final int BETWEEN_REPORTS = 1 << 16;

  @Override
  public void run(Iterator<ResultRow> edges, Outlet outlet) {
    long[] ends = endsOf(edges);
    long[] nodes = sortedDistinct(ends);
    DisjointSets sets = new DisjointSets(nodes.length);
    for (int end = 0; end < ends.length; end += 2) {
      if (end % BETWEEN_REPORTS == 0) {
        outlet.progress((double) end / ends.length);
      }
      sets.unite(Arrays.binarySearch(nodes, ends[end]), Arrays.binarySearch(nodes, ends[end + 1]));
    }
    for (int node = 0; node < nodes.length; node++) {
      int leader = sets.leader(node);
      if (leader != node) {
        outlet.add(nodes[node], nodes[leader]);
      }
    }
  }

  private static long[] endsOf(Iterator<ResultRow> edges) {
    LongStream.Builder ends = LongStream.builder();
    edges.forEachRemaining(edge -> ends.add(edge.number(0)).add(edge.number(1)));
    return ends.build().toArray();
  }

  /** A stream's {@code distinct} would box each. */
  private static long[] sortedDistinct(long[] values) {
    long[] sorted = values.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (long value : sorted) {
      if (count == 0 || sorted[count - 1] != value) {
        sorted[count++] = value;
      }
    }
    return Arrays.copyOf(sorted, count);
  }
}
