import "./network.css";
import { useMemo, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { useQuery } from "../../api/queries";
import { ArtistPicker } from "../../components/ArtistPicker";
import { Legend } from "../../components/canvas/Legend";
import { createPalette } from "../../components/canvas/palette";
import { ZoomableCanvas } from "../../components/canvas/ZoomableCanvas";
import { PageHeading, QueryResult } from "../../components/QueryResult";
import { Select } from "../../components/Selectors";
import { formatYear } from "../../format";
import { graphql } from "../../generated";
import type { NetworkQuery } from "../../generated/graphql";
import { buildUrl, updateSearchParams, useSearchParams } from "../../url";
import { ArtistTable } from "./ArtistTable";
import { computeLayout, type Edge, METRIC_LABELS, type NetworkArtist } from "./graph";
import { exportImage } from "./imageExport";
import { drawNetwork, type GraphNode, projectNode } from "./renderer";

graphql(`
  fragment NetworkArtist on Artist {
    id name born activeFrom mainStyle communityName position { x y }
    pageRank degree closeness betweenness paintingCount
  }
`);

const NETWORK_QUERY = graphql(`
  query Network($fromYear: Int, $toYear: Int, $via: Via!, $isDirected: Boolean!, $maxRank: Int!) {
    network(fromYear: $fromYear, toYear: $toYear, via: $via, maxRank: $maxRank, first: 1000) {
      totalCount
      artists { ...NetworkArtist }
      resemblances @skip(if: $isDirected) { source: one target: other }
      influences @include(if: $isDirected) { kind influencer { id } influenced { id } }
    }
  }
`);

const EDGE_OPTIONS = {
  resemblance: "Resemblance",
  influence: "Influence",
  documented: "Documented only",
};
const LAYOUT_OPTIONS = { links: "By links", time: "Along time" };
const COLOUR_OPTIONS = { community: "Community", style: "Style" };
const RANK_OPTIONS = new Map([1, 2, 3, 4, 5].map((rank) => [String(rank), `Best ${rank}`]));
const DEFAULT_MAX_RANK = 2;
const CAPTIONS = {
  resemblance: "A line joins artists whose works look alike.",
  influence: "Arrows run to the follower: dashed if suggested, solid if documented.",
  documented: "Arrows run from a documented source to the follower.",
};

function useNetworkSettings() {
  const { getChoice, getInteger } = useSearchParams();
  return {
    edges: getChoice("edges", EDGE_OPTIONS),
    layout: getChoice("layout", LAYOUT_OPTIONS),
    colour: getChoice("colour", COLOUR_OPTIONS),
    size: getChoice("size", METRIC_LABELS),
    maxRank: getInteger("rank") ?? DEFAULT_MAX_RANK,
    fromYear: getInteger("from"),
    toYear: getInteger("to"),
  };
}

/** States what the graph shows and omits, for the legend and the saved image. */
function formatCaption(settings: ReturnType<typeof useNetworkSettings>) {
  const { edges, layout, size, maxRank, fromYear, toYear } = settings;
  const period = [
    fromYear !== null && `from ${formatYear(fromYear)}`,
    toYear !== null && `until ${formatYear(toYear)}`,
  ]
    .filter(Boolean)
    .join(" ");
  return [
    period ? `Artists active ${period}.` : "Artists of all periods.",
    CAPTIONS[edges],
    edges === "influence" && `Suggestions are drawn only up to rank ${maxRank} for each artist.`,
    `Size: ${METRIC_LABELS[size]}.`,
    layout === "time" && "Left to right: first active year, then the undated.",
  ]
    .filter(Boolean)
    .join(" ");
}

export default function NetworkPage() {
  const { edges, layout, colour, size, maxRank, fromYear, toYear } = useNetworkSettings();
  const query = useQuery(NETWORK_QUERY, {
    fromYear,
    toYear,
    maxRank,
    via: edges === "documented" ? "DOCUMENTED" : "BOTH",
    isDirected: edges !== "resemblance",
  });
  return (
    <div className="canvas-page network">
      <div className="controls">
        <PageHeading>Network</PageHeading>
        <ArtistPicker
          label="Find an artist"
          onSelect={(artist) =>
            navigate(buildUrl("/network", { artist, view: null }, location.search))
          }
        />
        <Select name="edges" label="Lines" options={EDGE_OPTIONS} value={edges} />
        {edges === "influence" && (
          <Select name="rank" label="Suggestions" options={RANK_OPTIONS} value={String(maxRank)} />
        )}
        <Select name="layout" label="Layout" options={LAYOUT_OPTIONS} value={layout} />
        <Select name="colour" label="Colour" options={COLOUR_OPTIONS} value={colour} />
        <Select name="size" label="Size" options={METRIC_LABELS} value={size} />
        <YearInput name="from" label="Active from" />
        <YearInput name="to" label="Active until" />
      </div>
      <QueryResult query={query}>
        {({ network }) =>
          network.artists.length ? (
            <NetworkGraph network={network} />
          ) : (
            <p className="empty">
              There is no artist to draw. Widen the years, or ingest paintings that name their
              makers.
            </p>
          )
        }
      </QueryResult>
    </div>
  );
}

function YearInput({ name, label }: { name: string; label: string }) {
  const { getInteger } = useSearchParams();
  return (
    <label className="field year">
      {label}
      <input
        type="number"
        placeholder="Year"
        defaultValue={getInteger(name) ?? ""}
        onBlur={({ target }) => updateSearchParams({ [name]: target.value })}
        onKeyDown={({ key, currentTarget }) =>
          key === "Enter" && updateSearchParams({ [name]: currentTarget.value })
        }
      />
    </label>
  );
}

function NetworkGraph({ network }: NetworkQuery) {
  const { artists, resemblances, influences, totalCount } = network;
  const settings = useNetworkSettings();
  const selectedId = useSearchParams().getString("artist");
  const [hoveredId, setHoveredId] = useState<string>();
  const edges = useMemo(
    (): Edge[] =>
      resemblances ??
      influences?.map(({ kind, influencer, influenced }) => ({
        kind,
        source: influencer.id,
        target: influenced.id,
      })) ??
      [],
    [resemblances, influences],
  );
  const isChronological = settings.layout === "time";
  const { positions, yearTicks } = useMemo(
    () => computeLayout(artists, edges, isChronological),
    [artists, edges, isChronological],
  );

  const getGroup = ({ communityName, mainStyle }: NetworkArtist) =>
    settings.colour === "style" ? mainStyle : communityName;
  const palette = createPalette(artists.map(getGroup));
  const maxMetricValue = Math.max(...artists.map((artist) => artist[settings.size])) || 1;
  const maxRadius = Math.min(22, 6 + 120 / Math.sqrt(artists.length));
  const nodes = artists
    .map(
      (artist): GraphNode => ({
        id: artist.id,
        name: artist.name,
        colour: palette.getColour(getGroup(artist)),
        radius: Math.max(3, maxRadius * Math.sqrt(artist[settings.size] / maxMetricValue)),
        ...(positions.get(artist.id) ?? { x: 0, y: 0 }),
      }),
    )
    .sort((a, b) => b.radius - a.radius);
  const scene = { nodes, edges, yearTicks, focusedId: hoveredId ?? selectedId };
  const caption = formatCaption(settings);
  return (
    <>
      <ZoomableCanvas
        selectedId={selectedId}
        label="The artists’ network. The table after it lists the same artists."
        drawScene={(context, viewport, theme) => drawNetwork(context, viewport, theme, scene)}
        hitTest={({ x, y }, viewport) =>
          nodes
            .map((node) => projectNode(node, viewport))
            .findLast((node) => Math.hypot(node.x - x, node.y - y) < node.radius + 4)?.id
        }
        onSelect={(artist) => updateSearchParams({ artist })}
        onHover={setHoveredId}
        onSave={(viewport, theme) => exportImage(scene, viewport, theme, palette, caption)}
      />
      <Legend palette={palette}>
        <li>{caption}</li>
      </Legend>
      <ArtistTable artists={artists} totalCount={totalCount} />
    </>
  );
}
