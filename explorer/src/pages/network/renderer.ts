import type { CanvasTheme, Point, Viewport } from "../../components/canvas/camera";
import { formatYear } from "../../format";
import type { Edge, Layout } from "./graph";

export type GraphNode = Point & { id: string; name: string; colour: string; radius: number };

export type Scene = {
  /** Sorted by descending radius. */
  nodes: GraphNode[];
  edges: Edge[];
  yearTicks: Layout["yearTicks"];
  focusedId: string | null | undefined;
};

const AREA_PER_LABEL = 9000;

type Context = CanvasRenderingContext2D;

/** Converts `node` to pixels. Radii scale more slowly than distances, so zoom reduces overlap. */
export const projectNode = (node: GraphNode, viewport: Viewport): GraphNode => ({
  ...node,
  x: viewport.toPixelX(node.x),
  y: viewport.toPixelY(node.y),
  radius:
    node.radius * Math.min(2, viewport.k ** 0.35) * Math.min(1, Math.sqrt(viewport.width / 800)),
});

export function drawNetwork(
  context: Context,
  viewport: Viewport,
  theme: CanvasTheme,
  scene: Scene,
) {
  const nodesById = new Map(scene.nodes.map((node) => [node.id, projectNode(node, viewport)]));
  const focusedNode = nodesById.get(scene.focusedId ?? "");
  const incidentEdges = new Set(
    scene.edges.filter((edge) => [edge.source, edge.target].includes(focusedNode?.id ?? "")),
  );
  const highlightedIds = new Set([
    focusedNode?.id,
    ...[...incidentEdges].flatMap((edge) => [edge.source, edge.target]),
  ]);
  const isHighlighted = (node: GraphNode) => !focusedNode || highlightedIds.has(node.id);
  const edgeAlpha = Math.min(0.4, (4 * Math.sqrt(viewport.k)) / Math.sqrt(scene.edges.length + 1));
  context.font = theme.font;
  context.textAlign = "center";
  context.fillStyle = context.strokeStyle = theme.textColour;

  let lastTickX = -Infinity;
  for (const tick of scene.yearTicks) {
    if (viewport.toPixelX(tick.x) - lastTickX < 48) continue;
    lastTickX = viewport.toPixelX(tick.x);
    context.globalAlpha = 0.08;
    context.fillRect(viewport.toPixelX(tick.x), 0, 1, viewport.height - 24);
    context.globalAlpha = 0.7;
    context.fillText(formatYear(tick.year), viewport.toPixelX(tick.x), viewport.height - 8);
  }
  for (const edge of scene.edges) {
    const [from, to] = [nodesById.get(edge.source), nodesById.get(edge.target)];
    const weight = edge.kind && edge.kind !== "SUGGESTED" ? 1.8 : 1;
    context.globalAlpha = incidentEdges.has(edge)
      ? 0.85
      : weight * (focusedNode ? edgeAlpha / 4 : edgeAlpha);
    if (from && to) drawEdge(context, from, to, edge);
  }
  context.setLineDash([]);
  context.strokeStyle = theme.backgroundColour;
  for (const node of nodesById.values()) {
    context.globalAlpha = isHighlighted(node) ? 1 : 0.25;
    context.fillStyle = node.colour;
    context.beginPath();
    context.arc(node.x, node.y, node.radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
  context.globalAlpha = 1;
  const nodes = [...new Set([...(focusedNode ? [focusedNode] : []), ...nodesById.values()])];
  drawLabels(context, viewport, theme, nodes, isHighlighted, focusedNode);
}

function drawEdge(context: Context, from: GraphNode, to: GraphNode, { kind }: Edge) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const getArrowPoint = (length: number, angleOffset = 0) =>
    [
      to.x - to.radius * Math.cos(angle) - length * Math.cos(angle + angleOffset),
      to.y - to.radius * Math.sin(angle) - length * Math.sin(angle + angleOffset),
    ] as const;
  context.setLineDash(kind === "SUGGESTED" ? [4, 3] : []);
  context.beginPath();
  // Use one direction for both edges of a reciprocal pair, or their dashes merge into a solid line.
  for (const { x, y } of from.id < to.id ? [from, to] : [to, from]) context.lineTo(x, y);
  context.stroke();
  if (!kind) return;
  context.beginPath();
  for (const corner of [getArrowPoint(0), getArrowPoint(8, 0.35), getArrowPoint(8, -0.35)])
    context.lineTo(...corner);
  context.fill();
}

type Box = Point & { halfWidth: number; halfHeight: number };

const hasOverlap = (first: Box, second: Box) =>
  Math.abs(first.x - second.x) < first.halfWidth + second.halfWidth &&
  Math.abs(first.y - second.y) < first.halfHeight + second.halfHeight;

/**
 * Labels the highlighted `nodes` in order while space remains, each where it covers no node.
 * `focusedNode` is labelled even if all its sides are occupied.
 */
function drawLabels(
  context: Context,
  viewport: Viewport,
  theme: CanvasTheme,
  nodes: GraphNode[],
  isHighlighted: (node: GraphNode) => boolean,
  focusedNode: GraphNode | undefined,
) {
  const visibleNodes = nodes.filter(
    ({ x, y }) => x > 0 && x < viewport.width && y > 0 && y < viewport.height,
  );
  const nodeBoxes = visibleNodes.map(({ x, y, radius }) => ({
    x,
    y,
    halfWidth: radius,
    halfHeight: radius,
  }));
  const countCoveredNodes = (box: Box) =>
    nodeBoxes.filter((nodeBox) => hasOverlap(box, nodeBox)).length;
  const labelBoxes: Box[] = [];
  context.fillStyle = theme.textColour;
  context.lineWidth = 3;
  context.lineJoin = "round";
  for (const { id, name, x, y, radius } of visibleNodes.filter(isHighlighted)) {
    if (labelBoxes.length * AREA_PER_LABEL > viewport.width * viewport.height) break;
    const [halfWidth, halfHeight] = [context.measureText(name).width / 2 + 3, 7];
    const [offsetX, offsetY] = [radius + halfWidth + 1, radius + halfHeight + 1];
    const [box] = [
      { x, y: y + offsetY },
      { x, y: y - offsetY },
      { x: x + offsetX, y },
      { x: x - offsetX, y },
      ...[-1, 1].flatMap((sideX) =>
        [-1, 1].map((sideY) => ({ x: x + sideX * halfWidth, y: y + sideY * offsetY })),
      ),
    ]
      .map((centre) => ({ ...centre, halfWidth, halfHeight }))
      .filter((box) => box.x > halfWidth && box.x < viewport.width - halfWidth)
      .filter((box) => !labelBoxes.some((other) => hasOverlap(box, other)))
      .filter((box) => id === focusedNode?.id || !countCoveredNodes(box))
      .sort((a, b) => countCoveredNodes(a) - countCoveredNodes(b));
    if (!box) continue;
    labelBoxes.push(box);
    context.strokeText(name, box.x, box.y + 4);
    context.fillText(name, box.x, box.y + 4);
  }
}
