import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { scaleLinear } from "d3-scale";
import type { Point } from "../../components/canvas/camera";
import type { InfluenceKind, NetworkArtistFragment } from "../../generated/graphql";

export type NetworkArtist = NetworkArtistFragment;
/** An edge without `kind` is an undirected resemblance. */
export type Edge = { source: string; target: string; kind?: InfluenceKind };
export type Layout = { positions: Map<string, Point>; yearTicks: { year: number; x: number }[] };

export const METRIC_LABELS = {
  pageRank: "PageRank",
  degree: "Degree",
  closeness: "Closeness",
  betweenness: "Betweenness",
  paintingCount: "Works",
};

const SIMULATION_SIZE = 1000;
const SIMULATION_TICKS = 120;
/** In the chronological layout, undated artists are positioned to the right of this x. */
const MAX_DATED_X = 0.93;

/** Runs a force layout from the artists' map positions, for fast, deterministic convergence. */
export function computeLayout(
  artists: NetworkArtist[],
  edges: Edge[],
  isChronological: boolean,
): Layout {
  const knownYears = artists.flatMap(({ activeFrom }) => activeFrom ?? []);
  const timeScale = createTimeScale(
    knownYears,
    knownYears.length < artists.length ? MAX_DATED_X : 1,
  );
  const nodes = artists.map(({ id, position, activeFrom }) => ({
    id,
    x: SIMULATION_SIZE * (position?.x ?? 0.5),
    y: SIMULATION_SIZE * (position?.y ?? 0.5),
    fx: isChronological
      ? SIMULATION_SIZE * (activeFrom === null ? 1 : timeScale(activeFrom))
      : null,
  }));
  type Node = (typeof nodes)[number];
  const spacing = SIMULATION_SIZE / Math.sqrt(nodes.length) / 2;
  const links = edges.map(({ source, target }) => ({ source, target }));
  forceSimulation(nodes)
    .force(
      "links",
      forceLink<Node, (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(spacing),
    )
    .force(
      "repulsion",
      forceManyBody()
        .strength(-(spacing ** 2) / 8)
        .theta(1.2),
    )
    .force("collision", forceCollide(spacing * 0.45))
    .force("x", forceX(SIMULATION_SIZE / 2).strength(0.12))
    .force("y", forceY(SIMULATION_SIZE / 2).strength(0.12))
    .alphaDecay(1 - 0.005 ** (1 / SIMULATION_TICKS))
    .stop()
    .tick(SIMULATION_TICKS);

  const scaleX = scaleLinear(
    isChronological ? [0, SIMULATION_SIZE] : getExtent(nodes.map(({ x }) => x)),
    [0, 1],
  );
  const scaleY = scaleLinear(getExtent(nodes.map(({ y }) => y)), [0, 1]);
  const ticks =
    isChronological && knownYears.length ? timeScale.ticks(20).filter(Number.isInteger) : [];
  return {
    positions: new Map(nodes.map((node) => [node.id, { x: scaleX(node.x), y: scaleY(node.y) }])),
    yearTicks: ticks.map((year) => ({ year, x: timeScale(year) })),
  };
}

/** Maps a year to the mean of its linear and rank positions, so dense decades get more width. */
function createTimeScale(years: number[], width: number) {
  const sortedYears = years.toSorted((a, b) => a - b);
  const linearScale = scaleLinear(getExtent(years), [0, 1]);
  const knots = [...new Set(sortedYears)];
  const getRankFraction = (year: number) => sortedYears.lastIndexOf(year) / years.length;
  if (knots.length < 2) return linearScale;
  return scaleLinear(
    knots,
    knots.map((year) => (width * (linearScale(year) + getRankFraction(year))) / 2),
  );
}

const getExtent = (values: number[]) => [Math.min(...values), Math.max(...values)];
