import { type ReactNode, useEffect, useRef } from "react";
import type { PaginatedQueryState } from "../api/queries";
import { capitalise } from "../format";
import type { PaintingSummaryFragment } from "../generated/graphql";
import { getAspectRatioStyle, PaintingLink } from "./PaintingImage";
import { formatPercentile, PERCENTILE_HINT } from "./percentiles";
import { ErrorMessage, QueryResult } from "./QueryResult";

type GalleryEdge = { node: PaintingSummaryFragment; percentile?: number | null };

type Props<Edge> = {
  pages: PaginatedQueryState<{ edges: Edge[]; notice?: string | null }>;
  /** Shown when there are no paintings; should suggest a next step. */
  emptyMessage: ReactNode;
  renderFooter?: (edge: Edge) => ReactNode;
};

/** Renders justified rows of uncropped paintings, with infinite scrolling. */
export function Gallery<Edge extends GalleryEdge>({
  pages,
  emptyMessage,
  renderFooter,
}: Props<Edge>) {
  return (
    <QueryResult query={pages}>
      {(data) => {
        const edges = data.flatMap((page) => page.edges);
        if (!edges.length)
          return (
            <p className="empty" role="status">
              {emptyMessage}
            </p>
          );
        return (
          <>
            {data[0]?.notice && (
              <p className="caveat gallery-notice" role="status">
                {data[0].notice}
              </p>
            )}
            <GalleryGrid edges={edges} renderFooter={renderFooter} isBusy={pages.isLoading} />
            <NextPageLoader pages={pages} />
          </>
        );
      }}
    </QueryResult>
  );
}

type GalleryGridProps<Edge> = Pick<Props<Edge>, "renderFooter"> & {
  edges: Edge[];
  isBusy?: boolean;
};

export function GalleryGrid<Edge extends GalleryEdge>({
  edges,
  renderFooter,
  isBusy,
}: GalleryGridProps<Edge>) {
  return (
    <ul className="gallery" aria-busy={isBusy}>
      {edges.map((edge) => (
        <li key={edge.node.id} style={getAspectRatioStyle(edge.node.medium)}>
          <PaintingLink painting={edge.node} sizes="(width < 44rem) 45vw, 300px" />
          {typeof edge.percentile === "number" && (
            <small className="percentile" title={PERCENTILE_HINT}>
              {capitalise(formatPercentile(edge.percentile))}
            </small>
          )}
          {renderFooter?.(edge)}
        </li>
      ))}
    </ul>
  );
}

/** Loads the next page of `pages`, if any. After a failure it waits for the user to retry. */
export function NextPageLoader({ pages }: { pages: PaginatedQueryState<unknown> }) {
  const { loadMore, loadMoreError } = pages;
  if (!loadMore) return null;
  return loadMoreError ? (
    <ErrorMessage error={loadMoreError} onRetry={loadMore} />
  ) : (
    <LoadMoreButton onLoad={loadMore} />
  );
}

/** Calls `onLoad` on click, or automatically when the button is near the viewport. */
function LoadMoreButton({ onLoad }: { onLoad: () => void }) {
  const buttonRef = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && onLoad(), {
      rootMargin: "600px",
    });
    if (buttonRef.current) observer.observe(buttonRef.current);
    return () => observer.disconnect();
  }, [onLoad]);
  return (
    <button ref={buttonRef} className="load-more" type="button" onClick={onLoad}>
      Show more
    </button>
  );
}
