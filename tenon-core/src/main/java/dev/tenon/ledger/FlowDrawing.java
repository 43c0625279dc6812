package dev.tenon.ledger;

import static java.lang.String.format;
import static java.util.Locale.ROOT;

import dev.tenon.ledger.FlowLayout.Edge;
import dev.tenon.ledger.FlowLayout.Node;
import dev.tenon.problem.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Draws rows flowing down a pipeline, as ribbons as wide as they are many. Each step has a strip of
 * its own, so that a printed page can end after any.
 */
final class FlowDrawing {
  private static final int SOURCE_HEIGHT = 34;
  private static final int STEP_HEIGHT = 62;
  private static final int BAR = 8;
  private static final int BELOW_BAR = 12;

  private final FlowLayout layout;
  private final List<Node> nodes;
  private final Html html;

  FlowDrawing(Ledger ledger, Html html) {
    layout = new FlowLayout(ledger);
    nodes = layout.nodes();
    this.html = html;
  }

  void draw() {
    html.open("figure.flow").open("ol");
    for (Node node : nodes) {
      html.open("li");
      strip(node);
      label(node);
      html.close();
    }
    html.close().open("figcaption").text("A ribbon is as wide as its rows are many.");
    if (nodes.stream().anyMatch(node -> RowShare.leftOut(node.step) > 0)) {
      html.element("span.key.rejected", "left out");
    }
    if (nodes.stream().flatMap(node -> node.edges.stream()).anyMatch(Edge::isSideTable)) {
      html.element("span.key.unmatched", "taken from a side table");
    }
    html.close().close();
  }

  private void strip(Node node) {
    int height = node.edges.isEmpty() ? SOURCE_HEIGHT : STEP_HEIGHT;
    int bar = height - BELOW_BAR - BAR;
    html.open(
        "svg",
        "viewBox",
        format(ROOT, "0 0 %.0f %d", FlowLayout.WIDTH, height),
        "height",
        String.valueOf(height),
        "preserveAspectRatio",
        "none",
        "aria-hidden",
        "true");
    double left = layout.left(node);
    double width = layout.width(node.step.rows());
    shape("leader", format(ROOT, "M%.1f %dH%.0f", left + width, bar + BAR / 2, FlowLayout.WIDTH));
    nodes.subList(0, node.row).forEach(earlier -> passThrough(earlier, node.row, 0, height));
    drawInputs(node, bar);
    passThrough(node, node.row, bar + BAR, height);
    box("node", left, width, bar, bar + BAR);
    html.close();
  }

  /** Draws what the steps below this row have yet to take from a step. */
  private void passThrough(Node source, int row, int top, int bottom) {
    Edge edge = widestBelow(source, row).orElse(null);
    if (edge != null) {
      box(cssClass(edge), layout.left(source), layout.width(edge.input().rows()), top, bottom);
    }
  }

  private Optional<Edge> widestBelow(Node source, int row) {
    return nodes.subList(row + 1, Math.max(row, source.lastRow) + 1).stream()
        .flatMap(node -> node.edges.stream())
        .filter(edge -> edge.source().row == source.row)
        .max(Comparator.comparingLong(edge -> edge.input().rows()));
  }

  /** A branch leaves from the right of a wider ribbon that runs on, so as not to cross it. */
  private double start(Node node, Edge edge) {
    long passing = widestBelow(edge.source(), node.row).map(on -> on.input().rows()).orElse(0L);
    return layout.left(edge.source())
        + Math.max(0, layout.width(passing) - layout.width(edge.input().rows()));
  }

  /** The inputs share the step's bar; the rows that it leaves out stop short of it. */
  private void drawInputs(Node node, int bar) {
    double all = node.edges.stream().mapToDouble(edge -> keptWidth(node, edge)).sum();
    double to = layout.left(node);
    for (Edge edge : node.edges) {
      double from = start(node, edge);
      double kept = keptWidth(node, edge);
      double share = layout.width(node.step.rows()) * kept / all;
      if (RowShare.leftOut(node.step, edge.input()) > 0) {
        double lost = Math.max(2, layout.width(edge.input().rows()) - kept);
        shape(
            "ends", format(ROOT, "M%.1f 0h%.1fv12l%.1f 8l%<.1f -8z", from + kept, lost, -lost / 2));
      }
      shape(
          cssClass(edge),
          format(ROOT, "M%.1f 0", from)
              + curve(from, to, bar / 2, bar)
              + format(ROOT, "h%.1f", share)
              + curve(to + share, from + kept, bar / 2, 0)
              + "z");
      to += share;
    }
  }

  private static String curve(double from, double to, int middle, int end) {
    return format(ROOT, "C%1$.1f %3$d %2$.1f %3$d %2$.1f %4$d", from, to, middle, end);
  }

  private double keptWidth(Node node, Edge edge) {
    return layout.width(edge.input().rows() - RowShare.leftOut(node.step, edge.input()));
  }

  private static String cssClass(Edge edge) {
    return edge.isSideTable() ? "side" : "ribbon";
  }

  private void box(String cssClass, double left, double width, int top, int bottom) {
    shape(cssClass, format(ROOT, "M%.1f %dh%.1fV%dH%1$.1fz", left, top, width, bottom));
  }

  private void shape(String cssClass, String path) {
    html.open("path." + cssClass, "d", path).close();
  }

  private void label(Node node) {
    StepAccount step = node.step;
    html.open("p");
    if (StepSection.isWorthShowing(step)) {
      html.element(
          "a.name", step.name(), "href", "#" + StepSection.anchor(step), "title", step.name());
    } else {
      html.element("span.name", step.name(), "title", step.name());
    }
    String description = StepSection.description(step);
    html.element("span.did", description, "title", description);
    long leftOut = RowShare.leftOut(step);
    if (leftOut > 0) {
      html.element("span.lost", Wording.number(leftOut) + " left out");
    }
    html.element("span.rows", Wording.count(step.rows(), "row")).close();
  }
}
