import { useEffect, useMemo } from "react";
import { usePaginatedQuery } from "../../api/queries";
import { type Point, pixelToWorld, type Viewport } from "../../components/canvas/camera";
import { graphql } from "../../generated";

const MAP_POINTS_QUERY = graphql(`
  query MapPoints($after: String) {
    paintingMap(first: 25000, after: $after) { totalCount pageInfo { ...PageInfoFields } ids x y styles years }
  }
`);

export type MapPoint = Point & { id: string; style: string | null; year: number | null };

/** Loads the positions of all paintings. `data` grows as each page is received. */
export function useMapPoints() {
  const pages = usePaginatedQuery(MAP_POINTS_QUERY, {}, (data) => data.paintingMap);
  useEffect(() => {
    if (!pages.loadMoreError) pages.loadMore?.();
  });
  const points = useMemo(
    () =>
      pages.data?.flatMap(({ ids, x, y, styles, years }) =>
        ids.map(
          (id, index): MapPoint => ({
            id,
            x: x[index] ?? 0,
            y: y[index] ?? 0,
            style: styles[index] ?? null,
            year: years[index] ?? null,
          }),
        ),
      ),
    [pages.data],
  );
  return { ...pages, data: points, error: pages.error ?? pages.loadMoreError };
}

export const isInViewport = ({ x, y }: Point, viewport: Viewport) =>
  Math.abs(2 * viewport.toPixelX(x) - viewport.width) < viewport.width &&
  Math.abs(2 * viewport.toPixelY(y) - viewport.height) < viewport.height;

const DENSE_POINT_COUNT = 1500;
const MAX_THUMBNAILS = 200;
const MIN_SPREAD_ZOOM = 4;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Selects the non-overlapping points to draw as thumbnails, and the thumbnail size. Spacing is
 * wider above `DENSE_POINT_COUNT` visible points. Earlier `points` take priority, so the
 * selection is stable while panning. From `MIN_SPREAD_ZOOM`, overlapping thumbnails move to the
 * nearest free area, because no zoom separates points that coincide.
 */
export function selectThumbnails(points: MapPoint[], viewport: Viewport, selectedId?: string) {
  const visiblePoints = points.filter((point) => isInViewport(point, viewport));
  const area = viewport.width * viewport.height;
  const thumbnailSize = Math.min(
    128,
    Math.max(44, 0.5 * Math.sqrt(area / Math.min(visiblePoints.length, MAX_THUMBNAILS))),
  );
  const spacing = thumbnailSize * (visiblePoints.length > DENSE_POINT_COUNT ? 2.1 : 1.05);
  const candidates = [
    ...visiblePoints.filter(({ id }) => id === selectedId),
    ...visiblePoints.slice(0, 2 * DENSE_POINT_COUNT),
  ];
  const pixelsById = new Map<string, Point>();
  const isFree = ({ x, y }: Point) =>
    [...pixelsById.values()].every(
      (other) => Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) > spacing,
    );
  const placeThumbnails = (listPixels: (origin: Point) => Point[]) => {
    for (const { id, x, y } of candidates) {
      if (pixelsById.has(id) || pixelsById.size >= MAX_THUMBNAILS) continue;
      const pixel = listPixels({ x: viewport.toPixelX(x), y: viewport.toPixelY(y) }).find(isFree);
      if (pixel) pixelsById.set(id, pixel);
    }
  };
  placeThumbnails((origin) => [origin]);
  if (viewport.k >= MIN_SPREAD_ZOOM && visiblePoints.length <= MAX_THUMBNAILS)
    placeThumbnails((origin) =>
      listSpiralPixels(origin, spacing / 3).filter((pixel) =>
        isInViewport(pixelToWorld(pixel, viewport), viewport),
      ),
    );
  return {
    ids: [...pixelsById.keys()],
    centres: new Map([...pixelsById].map(([id, pixel]) => [id, pixelToWorld(pixel, viewport)])),
    thumbnailSize,
    visibleCount: visiblePoints.length,
  };
}

/** Returns evenly spread pixels around `origin`, nearest first. */
const listSpiralPixels = ({ x, y }: Point, step: number): Point[] =>
  Array.from({ length: 4 * MAX_THUMBNAILS }, (_, index) => ({
    x: x + step * Math.sqrt(index) * Math.cos(index * GOLDEN_ANGLE),
    y: y + step * Math.sqrt(index) * Math.sin(index * GOLDEN_ANGLE),
  }));
