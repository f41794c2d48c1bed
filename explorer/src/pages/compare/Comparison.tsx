import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { useQuery } from "../../api/queries";
import { usePreview } from "../../api/uploads";
import { FigureButtons } from "../../components/DownloadButton";
import { BorrowingList } from "../../components/details/BorrowingList";
import { getImagePath, PaintingCaption } from "../../components/PaintingImage";
import { formatPercentile, PERCENTILE_HINT } from "../../components/percentiles";
import { QueryResult } from "../../components/QueryResult";
import { formatMatch, formatPaintingLabel } from "../../format";
import { graphql } from "../../generated";
import type { LargePaintingFragment, MatchKind } from "../../generated/graphql";
import { buildPaintingUrl, updateSearchParams, useSearchParams } from "../../url";
import { type Match, prioritiseBoxes } from "./alignment";
import { ComparisonViewer, type ViewerImage } from "./ComparisonViewer";
import { MatchReviewPanel } from "./MatchReviewPanel";

graphql(`
  fragment CorrespondenceFields on Correspondence {
    kind score mirrored status transform oneBox { ...BoxFields } otherBox { ...BoxFields }
  }
`);

const COMPARISON_QUERY = graphql(`
  query Comparison($one: ID, $upload: Upload, $other: ID!) {
    comparison: comparePaintings(one: $one, onePicture: $upload, other: $other) {
      percentile matches { ...CorrespondenceFields }
      one { ...LargePainting } other { ...LargePainting borrowings { ...BorrowingSummary } }
    }
  }
`);

const MATCH_KIND_LABELS: Record<MatchKind, string> = {
  DETAIL: "A shared detail",
  COMPOSITION: "A shared composition",
  COPY: "A copy of the whole",
};

type Props = { one: string | null; upload: File | undefined; other: string };

/** Compares the painting `one`, or else `upload`, with the painting `other`. */
export function Comparison({ one, upload, other }: Props) {
  const { canReview } = useEdition();
  const { getInteger, getRegion, getString } = useSearchParams();
  const [oneBox, otherBox] = [getRegion("oneBox"), getRegion("otherBox")];
  const query = useQuery(COMPARISON_QUERY, { one, upload, other });
  const preview = usePreview(upload);
  const uploadImage = preview && {
    image: preview,
    label: "Your upload",
    caption: <span className="caption">Your upload</span>,
  };
  return (
    <QueryResult query={query}>
      {({ comparison }) => {
        const oneImage = comparison.one ? toViewerImage(comparison.one) : uploadImage;
        if (!oneImage || !comparison.other) return null;
        const matches =
          oneBox && otherBox
            ? prioritiseBoxes(comparison.matches, oneBox, otherBox, getString("mirrored") === "yes")
            : comparison.matches;
        const selectedMatch = matches[(getInteger("match") ?? 1) - 1] ?? matches[0];
        const borrowings = comparison.other.borrowings.filter(
          ({ painting, source }) => one === painting.id || one === source.id,
        );
        return (
          <article className="review-layout comparison">
            <ComparisonViewer
              one={oneImage}
              other={toViewerImage(comparison.other)}
              matches={matches}
              selectedMatch={selectedMatch}
            />
            <div className="sidebar">
              <MatchList matches={matches} selectedMatch={selectedMatch} />
              {comparison.percentile !== null && (
                <p>
                  As wholes, the two are <b>{formatPercentile(comparison.percentile)}</b>.{" "}
                  {PERCENTILE_HINT}
                </p>
              )}
              {one && <FigureButtons kind="comparison" parameters={{ one, other }} />}
              {one && <BorrowingList id={one} borrowings={borrowings} />}
              {canReview && one && (
                <MatchReviewPanel
                  one={one}
                  other={other}
                  match={selectedMatch}
                  isStale={query.isLoading}
                />
              )}
            </div>
          </article>
        );
      }}
    </QueryResult>
  );
}

function MatchList({
  matches,
  selectedMatch,
}: {
  matches: Match[];
  selectedMatch: Match | undefined;
}) {
  return (
    <section className="match-list" aria-label="Matching regions">
      <h2>Matching regions</h2>
      {matches.map((match, index) => (
        <button
          key={match.transform.join()}
          type="button"
          aria-pressed={match === selectedMatch}
          onClick={() => updateSearchParams({ match: index + 1 })}
        >
          <b>{match.kind ? MATCH_KIND_LABELS[match.kind] : "The chosen detail"}</b>{" "}
          <small>{formatMatch(match)}</small>
        </button>
      ))}
      <p className="muted">
        {matches.length
          ? "A score runs from 0 to 1. A match is a lead, not proof of borrowing."
          : "No regions correspond."}
      </p>
    </section>
  );
}

const toViewerImage = (painting: LargePaintingFragment): ViewerImage => ({
  image: { ...painting.extraLarge, url: getImagePath(painting.extraLarge) },
  label: formatPaintingLabel(painting),
  caption: (
    <Link href={buildPaintingUrl(painting.id)}>
      <PaintingCaption painting={painting} />
    </Link>
  ),
});
