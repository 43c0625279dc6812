package dev.tenon.ledger;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sets a pipeline's steps one below another. A step's rows run down a lane, which is theirs until
 * the last step that reads them; so the drawing has one width, however many steps there are.
 */
final class FlowLayout {
  static final double WIDTH = 300;
  private static final double WIDEST_GAP = 28;

  /** A step in its place. */
  static final class Node {
    final StepAccount step;
    final int row;
    final List<Edge> edges = new ArrayList<>();
    int lastRow;
    private int lane;

    private Node(StepAccount step, int row) {
      this.step = step;
      this.row = row;
      lastRow = row;
    }
  }

  /** An input, and the step whose table or side table it is. */
  record Edge(Node source, InputAccount input) {

    boolean isSideTable() {
      return !input.from().equals(source.step.name());
    }
  }

  private final Ledger ledger;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final List<Double> lefts = new ArrayList<>();
  private final double thinnest;
  private final double scale;

  FlowLayout(Ledger ledger) {
    this.ledger = ledger;
    // A source is placed just before its first use, which keeps the lanes few.
    for (StepAccount step : ledger.steps()) {
      if (!step.inputs().isEmpty()) {
        place(step);
        placeOutputs();
      }
    }
    ledger.steps().forEach(this::place);
    Map<Integer, Long> widest = assignLanes();
    int lanes = Math.max(1, widest.size());
    double gap = Math.min(WIDEST_GAP, WIDTH / 3 / lanes);
    thinnest = Math.min(3, gap);
    long rows = widest.values().stream().mapToLong(Long::longValue).sum();
    scale = (WIDTH - lanes * (gap + thinnest)) / Math.max(1, rows);
    double left = 0;
    for (int lane = 0; lane < lanes; lane++) {
      lefts.add(left);
      left += width(widest.getOrDefault(lane, 0L)) + gap;
    }
  }

  private Node place(StepAccount step) {
    Node known = nodes.get(step.name());
    if (known != null) {
      return known;
    }
    List<Edge> edges = new ArrayList<>();
    for (InputAccount input : step.inputs()) {
      sourceOf(input).ifPresent(source -> edges.add(new Edge(place(source), input)));
    }
    Node node = new Node(step, nodes.size());
    node.edges.addAll(edges);
    edges.forEach(edge -> edge.source().lastRow = node.row);
    nodes.put(step.name(), node);
    return node;
  }

  /** An output that waited for the end would hold its lane all the way down. */
  private void placeOutputs() {
    for (StepAccount step : ledger.steps()) {
      if (step.kind().equals("write")
          && step.inputs().stream()
              .flatMap(input -> sourceOf(input).stream())
              .allMatch(source -> nodes.containsKey(source.name()))) {
        place(step);
      }
    }
  }

  private Optional<StepAccount> sourceOf(InputAccount input) {
    return ledger.steps().stream()
        .filter(step -> (input.from() + ".").startsWith(step.name() + "."))
        .max(Comparator.comparingInt(step -> step.name().length()));
  }

  /** Gives the most rows that each lane carries. */
  private Map<Integer, Long> assignLanes() {
    Map<Integer, Integer> takenUntil = new HashMap<>();
    Map<Integer, Long> widest = new HashMap<>();
    for (Node node : nodes.values()) {
      while (takenUntil.getOrDefault(node.lane, -1) > node.row) {
        node.lane++;
      }
      takenUntil.put(node.lane, node.lastRow);
      widest.merge(node.lane, node.step.rows(), Math::max);
      node.edges.forEach(edge -> widest.merge(edge.source().lane, edge.input().rows(), Math::max));
    }
    nodes.values().forEach(node -> node.edges.sort(Comparator.comparingInt(e -> e.source().lane)));
    return widest;
  }

  List<Node> nodes() {
    return List.copyOf(nodes.values());
  }

  double left(Node node) {
    return lefts.get(node.lane);
  }

  /** The width of a ribbon. One with no rows is still a thin line. */
  double width(long rows) {
    return thinnest + rows * scale;
  }
}
