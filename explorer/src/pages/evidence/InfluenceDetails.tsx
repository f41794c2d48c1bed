import "./evidence.css";
import { useState } from "react";
import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { useQuery } from "../../api/queries";
import { CareerCharts } from "../../components/career/CareerCharts";
import { DownloadButton } from "../../components/DownloadButton";
import { PERCENTILE_HINT } from "../../components/percentiles";
import { QueryResult } from "../../components/QueryResult";
import { LensTabs } from "../../components/Selectors";
import { useYearRange } from "../../components/YearRangeInput";
import { formatLifespan } from "../../format";
import { graphql } from "../../generated";
import type { ArtistSummaryFragment } from "../../generated/graphql";
import { buildArtistUrl, buildUrl, useSearchParams } from "../../url";
import { EvidencePair } from "./EvidencePair";
import { InfluenceReviewPanel } from "./InfluenceReviewPanel";
import { InfluenceSummary, RankingSummary } from "./InfluenceSummary";

const INFLUENCE_DETAILS_QUERY = graphql(`
  query InfluenceDetails($influencer: ID!, $influenced: ID!, $first: Int!, $lens: String, $fromYear: Int, $toYear: Int) {
    compare(one: $influencer, other: $influenced, lens: $lens, fromYear: $fromYear, toYear: $toYear) {
      oneOnOther {
        influencer { ...ArtistSummary } influenced { ...ArtistSummary }
        possible
        claims { ...InfluenceSummary }
        ranking { ...RankingSummary }
        influencePath { artists { name } }
        evidence(first: $first, lens: $lens) { ...EvidencePair }
      }
    }
  }
`);

const PAIRS_PER_PAGE = 6;
const ALL_LENSES_TAB = {
  label: "Best pairs",
  description: "Subject, style and composition together. A lens shows its nearest pairs.",
};

type Props = { influencer: string; influenced: string; inQueue?: boolean; isStale?: boolean };

/** Renders the claims, evidence pairs and review controls for `influencer` on `influenced`. */
export function InfluenceDetails({ influencer, influenced, inQueue, isStale }: Props) {
  const { canReview } = useEdition();
  const lens = useSearchParams().getString("lens");
  const variables = { influencer, influenced, lens, ...useYearRange() };
  const [first, setFirst] = useState(PAIRS_PER_PAGE);
  const query = useQuery(INFLUENCE_DETAILS_QUERY, { ...variables, first });
  return (
    <QueryResult query={query}>
      {({ compare: { oneOnOther: comparison } }) => {
        const intermediateNames = comparison.influencePath?.artists
          .slice(1, -1)
          .map(({ name }) => name);
        return (
          <article className="review-layout">
            <header>
              <title>{`${comparison.influencer.name} on ${comparison.influenced.name} · Paragone`}</title>
              <h1>
                Did <ArtistName artist={comparison.influencer} /> influence{" "}
                <ArtistName artist={comparison.influenced} />?
              </h1>
            </header>
            <div className="sidebar">
              {!comparison.possible && (
                <p className="caveat">
                  The dates rule it out: {comparison.influencer.name} began work after{" "}
                  {comparison.influenced.name} had stopped
                  {variables.toYear !== null && ", or after these years"}.
                </p>
              )}
              {comparison.claims.map((claim) => (
                <InfluenceSummary key={`${claim.kind} ${claim.source}`} claim={claim} />
              ))}
              {!comparison.claims.length && (
                <p>It is neither documented nor among the suggestions.</p>
              )}
              {comparison.ranking &&
                !comparison.claims.some(({ kind }) => kind === "SUGGESTED") && (
                  <RankingSummary ranking={comparison.ranking} />
                )}
              {!!intermediateNames?.length && (
                <p>
                  <Link href={buildUrl("/path", { from: influencer, to: influenced })}>
                    A path of influence
                  </Link>{" "}
                  runs through {intermediateNames.join(", ")}.
                </p>
              )}
              {canReview && (
                <InfluenceReviewPanel
                  pair={{ influencer, influenced }}
                  claims={comparison.claims}
                  inQueue={inQueue}
                  isStale={isStale || query.isLoading}
                />
              )}
              {!inQueue && (
                <>
                  <CareerCharts id={influenced} sources={[influencer]} />
                  <div className="buttons">
                    <DownloadButton
                      url={buildUrl("/dossier", variables)}
                      fileName={`${influencer}-and-${influenced}.html`}
                    >
                      Download the dossier
                    </DownloadButton>
                    <DownloadButton
                      url={buildUrl("/evidence.csv", { ...variables, first })}
                      fileName={`${influencer}-and-${influenced}.csv`}
                    >
                      Download the pairs as CSV
                    </DownloadButton>
                  </div>
                </>
              )}
            </div>
            <div className="pairs">
              <LensTabs combined={ALL_LENSES_TAB} />
              {comparison.evidence.map((evidence) => (
                <EvidencePair key={evidence.detail?.id ?? evidence.source.id} evidence={evidence} />
              ))}
              {comparison.evidence.length > 0 && (
                <footer>
                  <p className="muted">{PERCENTILE_HINT}</p>
                  {!inQueue && (comparison.evidence.length === first || query.isLoading) && (
                    <button type="button" onClick={() => setFirst(first + PAIRS_PER_PAGE)}>
                      Show more pairs
                    </button>
                  )}
                </footer>
              )}
              {!comparison.evidence.length && (
                <p className="empty">
                  The collection has no painting by the first that could be earlier than one by the
                  second{(variables.fromYear ?? variables.toYear) !== null && " in these years"}.
                </p>
              )}
            </div>
          </article>
        );
      }}
    </QueryResult>
  );
}

function ArtistName({ artist }: { artist: ArtistSummaryFragment }) {
  const life = formatLifespan(artist);
  return (
    <>
      <Link href={buildArtistUrl(artist.id)}>{artist.name}</Link>
      {life && <small> ({life})</small>}
    </>
  );
}
