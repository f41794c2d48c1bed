import { Link } from "wouter";
import { usePaginatedQuery } from "../../api/queries";
import { useRegion } from "../../components/DetailPicker";
import { Gallery } from "../../components/Gallery";
import { InfluenceKindBadge } from "../../components/InfluenceKindBadge";
import { LensTabs, Select } from "../../components/Selectors";
import { INFLUENCE_KIND_LABELS, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { InfluencePathSummaryFragment } from "../../generated/graphql";
import { buildEvidenceUrl, buildUrl, useSearchParams } from "../../url";
import { FeedbackButtons, Recommendations, useFeedback } from "./Recommendations";
import { SCOPE_LABELS, useScope } from "./scope";

graphql(`
  fragment InfluencePathSummary on InfluencePath { artists { id name } steps { kind } }
`);

const SIMILAR_PAINTINGS_QUERY = graphql(`
  query SimilarPaintings(
    $id: ID!, $lens: String, $region: Region, $after: String
    $sameArtist: Boolean! = false, $earlier: Boolean! = false, $later: Boolean! = false
    $influencersWithin: Int
  ) {
    painting(id: $id) {
      similar(
        first: 24, after: $after, lens: $lens, region: $region
        sameArtist: $sameArtist, earlier: $earlier, later: $later, influencersWithin: $influencersWithin
      ) {
        ...MatchPage
        edges { influencePath { ...InfluencePathSummary } }
      }
    }
  }
`);

type Props = { id: string; artistId: string | undefined };

export function RelatedPaintings({ id, artistId }: Props) {
  const { scope } = useScope();
  const { hasFeedback } = useFeedback();
  const region = useRegion();
  return (
    <section>
      <div className="controls">
        <h2>{region ? "Links to the detail" : hasFeedback ? "Recommended" : "Visual links"}</h2>
        <LensTabs />
        <Select name="among" label="Among" options={SCOPE_LABELS} value={scope} />
      </div>
      {hasFeedback && !region ? (
        <Recommendations id={id} />
      ) : (
        <SimilarPaintings id={id} artistId={artistId} />
      )}
    </section>
  );
}

function SimilarPaintings({ id, artistId }: Props) {
  const variables = {
    id,
    lens: useSearchParams().getString("lens"),
    region: useRegion(),
    ...useScope().scopeVariables,
  };
  return (
    <Gallery
      pages={usePaginatedQuery(
        SIMILAR_PAINTINGS_QUERY,
        variables,
        (data) => data.painting?.similar,
      )}
      emptyMessage="There is no painting among these. Look among all works instead."
      renderFooter={({ node, influencePath }) => (
        <>
          {artistId && <InfluenceConnection path={influencePath} artistId={artistId} />}
          <FeedbackButtons painting={node} />
        </>
      )}
    />
  );
}

/** Shows whether the artist at the other end of `path` is a source or follower of `artistId`. */
function InfluenceConnection({
  path,
  artistId,
}: {
  path: InfluencePathSummaryFragment | null;
  artistId: string;
}) {
  const [first, last] = [path?.artists[0], path?.artists.at(-1)];
  if (!path || !first || !last) return <small className="connection">No known connection</small>;
  if (!path.steps.length) return <small className="connection">The same artist</small>;
  // Label the path with the least certain kind among its steps.
  const kinds = path.steps.map((step) => step.kind);
  const kind =
    (["SUGGESTED", "CONFIRMED"] as const).find((candidate) => kinds.includes(candidate)) ??
    "DOCUMENTED";
  const intermediateNames = path.artists
    .slice(1, -1)
    .map(({ name }) => name)
    .join(", ");
  const text = joinWithDots(
    `${INFLUENCE_KIND_LABELS[kind]} ${last.id === artistId ? "source" : "follower"}`,
    intermediateNames && `through ${intermediateNames}`,
  );
  const href = intermediateNames
    ? buildUrl("/path", { from: first.id, to: last.id })
    : buildEvidenceUrl(first.id, last.id);
  return (
    <Link className="connection" href={href}>
      <InfluenceKindBadge kind={kind}>{text}</InfluenceKindBadge>
    </Link>
  );
}
