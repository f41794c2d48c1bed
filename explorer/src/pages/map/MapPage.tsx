import "./map.css";
import { quadtree } from "d3-quadtree";
import { useEffect, useMemo, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { useQuery } from "../../api/queries";
import { type Point, pixelToWorld, type Viewport } from "../../components/canvas/camera";
import { DeselectButton } from "../../components/canvas/DeselectButton";
import { Legend } from "../../components/canvas/Legend";
import { createPalette } from "../../components/canvas/palette";
import { ZoomableCanvas } from "../../components/canvas/ZoomableCanvas";
import { GalleryGrid } from "../../components/Gallery";
import { getImagePath, PaintingLink } from "../../components/PaintingImage";
import { PaintingPicker } from "../../components/PaintingPicker";
import { PageHeading, QueryResult } from "../../components/QueryResult";
import { Select } from "../../components/Selectors";
import { formatCount } from "../../format";
import { graphql } from "../../generated";
import type { MapThumbnailFragment, PaintingPositionQuery } from "../../generated/graphql";
import { buildUrl, updateSearchParams, useSearchParams } from "../../url";
import { type MapPoint, selectThumbnails, useMapPoints } from "./points";
import { containsPixel, drawMap } from "./renderer";

graphql(`
  fragment MapThumbnail on Painting { id position { x y } image(width: 128) { url } }
`);

const THUMBNAILS_QUERY = graphql(`
  query Thumbnails($ids: [ID!]!, $listedIds: [ID!]!) {
    thumbnails: nodes(ids: $ids) { __typename ...MapThumbnail }
    listed: nodes(ids: $listedIds) { __typename ...PaintingSummary }
  }
`);

const PAINTING_POSITION_QUERY = graphql(`
  query PaintingPosition($id: ID!) { painting(id: $id) { ...PaintingSummary position { x y } } }
`);

const MAX_LISTED_PAINTINGS = 12;

export default function MapPage() {
  const { getChoice, getString } = useSearchParams();
  const points = useMapPoints();
  const hasStyles = useMemo(() => points.data?.some(({ style }) => style) ?? true, [points.data]);
  const colourOptions: Record<string, string> = {
    ...(hasStyles && { style: "Style" }),
    century: "Century",
  };
  const colourBy = getChoice("colour", colourOptions);
  const id = getString("painting");
  const selectedQuery = useQuery(PAINTING_POSITION_QUERY, id ? { id } : null);
  // If the URL selects a painting, load its position first: the map opens centred on it.
  const [initialPaintingId] = useState(id);
  const isPositionPending =
    initialPaintingId && initialPaintingId === id && !selectedQuery.data && !selectedQuery.error;
  return (
    <div className="canvas-page map">
      <div className="controls">
        <PageHeading>Map</PageHeading>
        <PaintingPicker
          label="Find a painting"
          onSelect={(painting) =>
            navigate(buildUrl("/map", { painting, view: null }, location.search))
          }
        />
        <Select name="colour" label="Colour" options={colourOptions} value={colourBy} />
      </div>
      <QueryResult query={isPositionPending ? { data: undefined, isLoading: true } : points}>
        {(points) => (
          <MapView
            points={points}
            colourBy={colourBy}
            selectedPainting={selectedQuery.data?.painting ?? undefined}
          />
        )}
      </QueryResult>
    </div>
  );
}

type MapViewProps = {
  points: MapPoint[];
  colourBy: string;
  selectedPainting: NonNullable<PaintingPositionQuery["painting"]> | undefined;
};

function MapView({ points, colourBy, selectedPainting }: MapViewProps) {
  const [viewport, setViewport] = useState<Viewport>();
  const { palette, pointsByColour } = useMemo(() => {
    const getGroup = ({ style, year }: MapPoint) =>
      colourBy === "style" ? style : year === null ? null : `${Math.floor(year / 100) * 100}s`;
    const palette = createPalette(points.map(getGroup));
    return {
      palette,
      pointsByColour: Map.groupBy(points, (point) => palette.getColour(getGroup(point))),
    };
  }, [points, colourBy]);
  const tree = useMemo(
    () =>
      quadtree(
        points,
        ({ x }) => x,
        ({ y }) => y,
      ),
    [points],
  );

  const selectedId = selectedPainting?.id;
  const thumbnailLayout = useMemo(
    () => viewport && selectThumbnails(points, viewport, selectedId),
    [points, viewport, selectedId],
  );
  const { data } = useQuery(
    THUMBNAILS_QUERY,
    thumbnailLayout
      ? { ids: thumbnailLayout.ids, listedIds: thumbnailLayout.ids.slice(0, MAX_LISTED_PAINTINGS) }
      : null,
  );
  const thumbnails = useThumbnails(
    data?.thumbnails.filter((node) => node?.__typename === "Painting") ?? [],
  ).map((thumbnail) => ({
    ...thumbnail,
    centre: thumbnailLayout?.centres.get(thumbnail.id) ?? thumbnail.position,
  }));
  const listedPaintings = data?.listed.filter((node) => node?.__typename === "Painting") ?? [];
  const { thumbnailSize = 0, visibleCount = points.length } = thumbnailLayout ?? {};

  function hitTest(pixel: Point, viewport: Viewport) {
    const { x, y } = pixelToWorld(pixel, viewport);
    const hitRadius = 10 / (viewport.k * viewport.width);
    return (
      thumbnails.findLast((thumbnail) =>
        containsPixel(thumbnail, pixel, viewport, thumbnailSize),
      ) ?? tree.find(x, y, hitRadius)
    )?.id;
  }

  return (
    <>
      <ZoomableCanvas
        selectedId={selectedId}
        label="The paintings, placed by likeness. Some of those in view are listed after it."
        initialPosition={
          selectedPainting && {
            ...selectedPainting.position,
            k: Math.max(1, Math.sqrt(points.length / 150)),
          }
        }
        drawScene={(context, viewport, theme) =>
          drawMap(context, viewport, theme, {
            pointsByColour: pointsByColour,
            visibleCount,
            thumbnails,
            thumbnailSize,
            selectedPosition: selectedPainting?.position,
          })
        }
        hitTest={hitTest}
        onSelect={(painting) => updateSearchParams({ painting })}
        onViewportSettled={setViewport}
      />
      <Legend palette={palette} />
      <section className="panel" aria-label="In view">
        <p className="muted" role="status">
          {formatCount(visibleCount, "painting")} in view. Those that look alike lie together.
        </p>
        {selectedPainting ? (
          <div className="selection">
            <PaintingLink painting={selectedPainting} sizes="400px" />
            <DeselectButton name="painting" />
          </div>
        ) : (
          <div className="scrollable">
            <GalleryGrid edges={listedPaintings.map((node) => ({ node }))} />
          </div>
        )}
      </section>
    </>
  );
}

/** Loads the thumbnails of `paintings`, and re-renders as each one finishes loading. */
function useThumbnails(paintings: MapThumbnailFragment[]) {
  const [, setLoadedCount] = useState(0);
  const [images] = useState(() => new Map<string, HTMLImageElement>());
  useEffect(() => {
    const requestedIds = new Set(paintings.map(({ id }) => id));
    for (const [id, image] of images) {
      if (requestedIds.has(id)) continue;
      // Cancel the download, which would delay the thumbnails now in the viewport.
      image.removeAttribute("src");
      images.delete(id);
    }
    for (const { id, image } of paintings.filter(({ id }) => !images.has(id))) {
      const handleLoad = () => setLoadedCount((loadedCount) => loadedCount + 1);
      images.set(id, Object.assign(new Image(), { onload: handleLoad, src: getImagePath(image) }));
    }
  });
  return paintings.flatMap(({ id, position }) => {
    const image = images.get(id);
    return image ? { id, position, image } : [];
  });
}
