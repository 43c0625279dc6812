import { Graph, layout } from "@dagrejs/dagre";

export type Point = { x: number; y: number };

/** For each step, the steps that give its inputs, by position; -1 where there is none. */
export type Wiring = number[][];

export type Route = { source: number; target: number; input: number; label: Point; path: string };

export type Layout = { corners: Point[]; routes: Route[]; width: number; height: number };

export const STEP = { width: 212, height: 54 };
const LABEL = { width: 130, height: 22 };
const PORT_GAP = 44;

/** Lays the steps out from the top down. A connector's label is a node too, so it has room. */
export function layOut(wiring: Wiring): Layout {
  const graph = new Graph().setGraph({ nodesep: 30, ranksep: 21 }).setDefaultEdgeLabel(() => ({}));
  const links = wiring.flatMap((sources, target) =>
    sources.flatMap((source, input) =>
      source < 0 ? [] : [{ source, target, input, id: `${target}/${input}` }],
    ),
  );
  for (const step of wiring.keys()) graph.setNode(`step ${step}`, { ...STEP });
  for (const { source, target, id } of links) {
    graph.setNode(id, { ...LABEL });
    graph.setEdge(`step ${source}`, id);
    graph.setEdge(id, `step ${target}`, { weight: 2 });
  }
  if (wiring.length > 0) layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  const at = (id: string): Point => graph.node(id);
  // Inputs read best from left to right, and the layout is as good in a mirror.
  const backwards = links.reduce((sum, { id, target, input }) => {
    const next = `${target}/${input + 1}`;
    return sum + (graph.hasNode(next) ? Math.sign(at(id).x - at(next).x) : 0);
  }, 0);
  const place = ({ x, y }: Point) => ({ x: backwards > 0 ? width - x : x, y });
  const bends = (from: string, to: string): Point[] => {
    const points: Point[] = graph.edge(from, to).points ?? [];
    return points
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1)
      .map(place);
  };

  const courses = links.map(({ source, target, input, id }) => {
    const [from, to] = [place(at(`step ${source}`)), place(at(`step ${target}`))];
    const label = place(at(id));
    const siblings = links.filter((link) => link.target === target);
    const port = siblings.filter((link) => place(at(link.id)).x < label.x).length;
    const gap = Math.min(PORT_GAP, STEP.width / (siblings.length + 1));
    const start = { x: from.x, y: from.y + STEP.height / 2 };
    const end = { x: to.x + (port - (siblings.length - 1) / 2) * gap, y: to.y - STEP.height / 2 };
    const before = bends(`step ${source}`, id).flatMap((bend) => pass(bend, STEP.height / 3));
    const points = [start, ...before, label, ...bends(id, `step ${target}`), end];
    const midway = points.length === 3 ? { x: (start.x + end.x) / 2, y: label.y } : label;
    return { source, target, input, label, midway, points };
  });
  // A short connector is one curve with its label midway, unless labels on its level would collide.
  const routes = courses.map(({ midway, points, ...route }) => {
    const level = courses.filter((it) => it.midway.y === midway.y).map((it) => it.midway.x);
    const crowded = level.some((x, i) =>
      level.slice(0, i).some((it) => Math.abs(x - it) < LABEL.width - 30),
    );
    if (crowded || points.length > 3) return { ...route, path: curveThrough(points) };
    return { ...route, label: midway, path: curveThrough(points.toSpliced(1, 1)) };
  });
  const corners = wiring.map((_, step) => {
    const { x, y } = place(at(`step ${step}`));
    return { x: x - STEP.width / 2, y: y - STEP.height / 2 };
  });
  return { corners, routes, width, height };
}

const pass = ({ x, y }: Point, reach: number) => [
  { x, y: y - reach },
  { x, y: y + reach },
];

function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const previous = points[index - 1];
      if (!previous) return `M${x},${y}`;
      const middle = (previous.y + y) / 2;
      return `C${previous.x},${middle} ${x},${middle} ${x},${y}`;
    })
    .join(" ");
}
