import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Relation } from "../../../document/document.ts";
import type { Island } from "./islands.ts";

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its top left corner. */
export type Box = Point & Size;

export interface Drawing extends Size {
  nodes: Map<string, Box>;
  edges: Map<Relation, Edge>;
}

interface Edge {
  /** In SVG, from the reason to what it bears on. */
  path: string;
  tip: Point;
  /** At the tip, in degrees. */
  heading: number;
  /** Its centre. */
  label: Point;
}

/** The sizes of the rendered nodes, by id, and of the relations' labels. */
export type Measure = (item: string | Relation) => Size;

/** The axis along which reasons follow their conclusion. */
type Flow = "x" | "y";

const ISLAND_GAP = 32;
const TIP_GAP = 3;
const PORT_GAP = 22;

/** The style sheet's shapes of node, in order of liking. The last two cut quotes shorter, and leave plain support unlabelled. */
const SHAPES = ["roomy", "wide", "narrow"] as const;
const COMFORTABLE = 0.85;

export type Shape = (typeof SHAPES)[number];

/** In the first shape of node that is comfortable to read in the view, else in the one that comes out largest. */
export function drawGraph(
  islands: Island[],
  measureIn: (shape: Shape) => Measure,
  view: Size,
): Drawing & { shape: Shape } {
  const tried = [];
  for (const shape of SHAPES) {
    const drawing = { ...turnedToFit(islands, measureIn(shape), view), shape };
    if (scaleToFit(drawing, view) >= COMFORTABLE) return drawing;
    tried.push(drawing);
  }
  return tried.reduce((best, next) => (scaleToFit(next, view) > scaleToFit(best, view) ? next : best));
}

/** With conclusions on top, unless having them on the left lets the graph be clearly larger in the view. */
function turnedToFit(islands: Island[], measure: Measure, view: Size): Drawing {
  const [down, across] = (["y", "x"] as const).map((flow) => draw(islands, measure, view, flow));
  return Math.min(1, scaleToFit(across, view)) > 1.15 * scaleToFit(down, view) ? across : down;
}

export function scaleToFit({ width, height }: Size, view: Size): number {
  return Math.min(view.width / width, view.height / height);
}

/** dagre would set all islands in one row, so each is laid out alone, and they fill rows of about the view's shape. */
function draw(islands: Island[], measure: Measure, view: Size, flow: Flow): Drawing {
  const graphs = islands.map((island) => laidOut(island, measure, flow));
  const sizes = graphs.map((graph) => ({ width: graph.graph().width ?? 0, height: graph.graph().height ?? 0 }));
  const area = sizes.reduce((sum, { width, height }) => sum + (width + ISLAND_GAP) * (height + ISLAND_GAP), 0);
  const rowWidth = Math.max(view.width, Math.sqrt((area * view.width) / view.height), ...sizes.map((s) => s.width));
  const drawing: Drawing = { width: 0, height: 0, nodes: new Map(), edges: new Map() };
  let corner = { x: 0, y: 0 };
  for (const [index, { width, height }] of sizes.entries()) {
    if (corner.x + width > rowWidth) corner = { x: 0, y: drawing.height + ISLAND_GAP };
    place(drawing, islands[index], graphs[index], corner, flow);
    drawing.width = Math.max(drawing.width, corner.x + width);
    drawing.height = Math.max(drawing.height, corner.y + height);
    corner = { x: corner.x + width + ISLAND_GAP, y: corner.y };
  }
  return drawing;
}

type LaidOut = Graph<GraphLabel, NodeLabel, EdgeLabel>;

/** Nodes and edges are named by their index, since an id may be any string. Edges run from conclusion to reason. */
function laidOut({ components, relations }: Island, measure: Measure, flow: Flow): LaidOut {
  const graph: LaidOut = new Graph({ multigraph: true });
  const spacing =
    flow === "y" ? { ranksep: 64, nodesep: 20, rankalign: "top" as const } : { ranksep: 44, nodesep: 10, edgesep: 8 };
  graph.setGraph({ rankdir: flow === "y" ? "TB" : "LR", ...spacing });
  const names = new Map(components.map(({ id }, index) => [id, `n${index}`]));
  for (const [id, name] of names) graph.setNode(name, { ...measure(id) });
  for (const [index, relation] of relations.entries()) {
    const ends = { v: names.get(relation.to) ?? "", w: names.get(relation.from) ?? "", name: `e${index}` };
    graph.setEdge(ends, { ...measure(relation), labelpos: "c" });
  }
  // In a tree, the first order has no crossings and is that of the text.
  layout(graph, { disableOptimalOrderHeuristic: relations.length < components.length });
  return graph;
}

function place(drawing: Drawing, { components, relations }: Island, graph: LaidOut, corner: Point, flow: Flow): void {
  const moved = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x: x + corner.x, y: y + corner.y });
  const boxOf = (name: string): Box => {
    const { width, height, ...centre } = graph.node(name);
    const { x, y } = moved(centre);
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  for (const [index, { id }] of components.entries()) drawing.nodes.set(id, boxOf(`n${index}`));
  const side = flow === "y" ? "x" : "y";
  for (const edge of graph.edges()) {
    const label = graph.edge(edge);
    const bends = (label.points ?? []).slice(1, -1).map(moved).reverse();
    const arrivals = (graph.outEdges(edge.v) ?? [])
      .map((other) => graph.edge(other))
      .sort((a, b) => (a[side] ?? 0) - (b[side] ?? 0));
    const start = port(boxOf(edge.w), bends[0], flow, 0, 0);
    const offset = arrivals.indexOf(label) - (arrivals.length - 1) / 2;
    const end = port(boxOf(edge.v), bends[bends.length - 1], flow, offset / Math.max(arrivals.length, 3), TIP_GAP);
    const relation = relations[Number(edge.name?.slice(1))];
    // Nothing is in the way of a tree's edges, so each is one sweep.
    const isDirect = bends.length === 1 && relations.length < components.length;
    drawing.edges.set(relation, {
      ...curve(isDirect ? [start, end] : [start, ...bends, end], flow),
      label: isDirect ? alongSweep(start, end, flow, label.width ?? 0) : moved(label),
    });
  }
}

/** Where a label goes. Edges that run across are steep and close together halfway, so there it is nearer its reason. */
function alongSweep(start: Point, end: Point, flow: Flow, width: number): Point {
  if (flow === "y") return { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  // The curve at t = 0.25.
  return { x: start.x - Math.max(0.3 * (start.x - end.x), width / 2 + 4), y: start.y + 0.16 * (end.y - start.y) };
}

/** A point on the side of a box that faces `towards`. `share` moves it from the middle, by a part of that side. */
function port({ x, y, width, height }: Box, towards: Point, flow: Flow, share: number, gap: number): Point {
  return flow === "y"
    ? { x: x + width / 2 + share * (width - PORT_GAP), y: towards.y > y ? y + height + gap : y - gap }
    : { x: towards.x > x ? x + width + gap : x - gap, y: y + height / 2 + share * (height - PORT_GAP / 2) };
}

/** Leaves and meets every point along the flow, and ends in a straight stem for the arrow's head. */
function curve(points: Point[], flow: Flow): Omit<Edge, "label"> {
  const [before, tip] = points.slice(-2);
  const stem = { ...tip, [flow]: tip[flow] + 6 * Math.sign(before[flow] - tip[flow]) };
  const route = [...points.slice(0, -1), stem];
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const arcs = route.slice(1).map((to, index) => {
    const from = route[index];
    const middle = { [flow]: (from[flow] + to[flow]) / 2 };
    return `C${at({ ...from, ...middle })} ${at({ ...to, ...middle })} ${at(to)}`;
  });
  const heading = (Math.atan2(tip.y - stem.y, tip.x - stem.x) * 180) / Math.PI;
  return {
    path: `M${at(route[0])}${arcs.join("")}L${at({ x: (stem.x + 3 * tip.x) / 4, y: (stem.y + 3 * tip.y) / 4 })}`,
    tip,
    heading,
  };
}
