import { useState } from "react";
import { Link } from "wouter";
import { useQuery } from "../../api/queries";
import { InfluenceKindBadge } from "../../components/InfluenceKindBadge";
import { CAVEATS, describeBasis, SCORE_DESCRIPTION } from "../../components/influenceScore";
import { PaintingImage } from "../../components/PaintingImage";
import { QueryResult } from "../../components/QueryResult";
import { useYearRange } from "../../components/YearRangeInput";
import { formatLifespan, INFLUENCE_KIND_LABELS, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { InfluenceListFragment } from "../../generated/graphql";
import { buildEvidenceUrl, type YearRange } from "../../url";

graphql(`
  fragment InfluenceList on InfluenceConnection {
    totalCount
    edges {
      kind also score rank caveats parts { name value }
      influencer { id } influenced { id } node { ...ArtistSummary }
      evidence(first: 1) { source { ...PaintingSummary } painting { ...PaintingSummary } }
    }
  }
`);

const INFLUENCES_QUERY = graphql(`
  query Influences($id: ID!, $first: Int!, $fromYear: Int, $toYear: Int) {
    artist(id: $id) {
      documentedInfluences(first: $first) { ...InfluenceList }
      suggestedInfluences(first: $first, fromYear: $fromYear, toYear: $toYear) { ...InfluenceList }
      documentedFollowers(first: $first) { ...InfluenceList }
      suggestedFollowers(first: $first) { ...InfluenceList }
    }
  }
`);

const [COLLAPSED_COUNT, EXPANDED_COUNT] = [5, 100];

export function Influences({ id }: { id: string }) {
  const [pageSize, setPageSize] = useState(COLLAPSED_COUNT);
  const years = useYearRange();
  return (
    <QueryResult query={useQuery(INFLUENCES_QUERY, { id, first: pageSize, ...years })}>
      {({ artist }) =>
        artist && (
          <div className="influences">
            <InfluenceSection
              title="Sources"
              documented={artist.documentedInfluences}
              suggested={artist.suggestedInfluences}
              years={years}
            />
            <InfluenceSection
              title="Followers"
              documented={artist.documentedFollowers}
              suggested={artist.suggestedFollowers}
            />
            {Object.values(artist).some(({ totalCount }) => totalCount > COLLAPSED_COUNT) && (
              <button
                type="button"
                onClick={() =>
                  setPageSize(pageSize === COLLAPSED_COUNT ? EXPANDED_COUNT : COLLAPSED_COUNT)
                }
              >
                {pageSize === COLLAPSED_COUNT ? "Show more influences" : "Show fewer influences"}
              </button>
            )}
          </div>
        )
      }
    </QueryResult>
  );
}

type InfluenceSectionProps = {
  title: string;
  documented: InfluenceListFragment;
  suggested: InfluenceListFragment;
  /** The years that `suggested` was ranked for. */
  years?: YearRange;
};

function InfluenceSection({ title, documented, suggested, years }: InfluenceSectionProps) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <h3>
        <InfluenceKindBadge kind="DOCUMENTED" /> <ListCount influences={documented} />
      </h3>
      <InfluenceList influences={documented} emptyMessage="None is on record here." />
      <h3>
        <InfluenceKindBadge kind="SUGGESTED" /> <ListCount influences={suggested} />
      </h3>
      {suggested.totalCount > 0 && <p className="muted">{SCORE_DESCRIPTION}</p>}
      <InfluenceList influences={suggested} years={years} emptyMessage="Nobody is suggested." />
    </section>
  );
}

function ListCount({ influences: { edges, totalCount } }: { influences: InfluenceListFragment }) {
  if (!totalCount) return null;
  return (
    <small>({edges.length < totalCount ? `${edges.length} of ${totalCount}` : totalCount})</small>
  );
}

function InfluenceList({
  influences,
  years,
  emptyMessage,
}: {
  influences: InfluenceListFragment;
  years?: YearRange;
  emptyMessage: string;
}) {
  if (!influences.edges.length) return <p className="muted">{emptyMessage}</p>;
  return (
    <ul>
      {influences.edges.map(
        ({
          node,
          kind,
          also,
          score,
          rank,
          caveats,
          parts,
          evidence: [pair],
          influencer,
          influenced,
        }) => (
          <li key={`${kind} ${node.id}`}>
            <Link className="card" href={buildEvidenceUrl(influencer.id, influenced.id, years)}>
              {(["source", "painting"] as const).map((role) => (
                <span key={role} className="thumbnail">
                  {pair && <PaintingImage painting={pair[role]} sizes="96px" alt="" />}
                </span>
              ))}
              <span className="caption">
                <b>{node.name}</b>{" "}
                <small>
                  {joinWithDots(
                    formatLifespan(node),
                    kind === "CONFIRMED" && "confirmed in review",
                    ...also.map(
                      (otherKind) => `also ${INFLUENCE_KIND_LABELS[otherKind].toLowerCase()}`,
                    ),
                  )}
                </small>
                {kind === "SUGGESTED" && (
                  <small className="basis">
                    {joinWithDots(
                      describeBasis({ caveats, parts }),
                      ...caveats.map((caveat) => CAVEATS[caveat].label),
                    )}
                  </small>
                )}
              </span>
              {kind === "SUGGESTED" && <data value={score}>score {score.toFixed(2)}</data>}
              {kind !== "SUGGESTED" && rank && <data value={rank}>measured rank {rank}</data>}
            </Link>
          </li>
        ),
      )}
    </ul>
  );
}
