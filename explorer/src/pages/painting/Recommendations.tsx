import type { MouseEvent } from "react";
import { usePaginatedQuery, useQuery } from "../../api/queries";
import { Gallery } from "../../components/Gallery";
import { PaintingImage } from "../../components/PaintingImage";
import { formatPaintingLabel } from "../../format";
import { graphql } from "../../generated";
import type { PaintingSummaryFragment } from "../../generated/graphql";
import { updateSearchParams, useSearchParams } from "../../url";
import { useScope } from "./scope";

const RECOMMENDATIONS_QUERY = graphql(`
  query Recommendations(
    $liked: [ID!]!, $disliked: [ID!], $lens: String, $after: String
    $sameArtist: Boolean! = false, $earlier: Boolean! = false, $later: Boolean! = false
    $influencersWithin: Int
  ) {
    recommendations(
      liked: $liked, disliked: $disliked, lens: $lens, first: 24, after: $after
      sameArtist: $sameArtist, earlier: $earlier, later: $later, influencersWithin: $influencersWithin
    ) { ...MatchPage }
  }
`);

const FEEDBACK_PAINTINGS_QUERY = graphql(`
  query FeedbackPaintings($ids: [ID!]!) { nodes(ids: $ids) { __typename ...PaintingSummary } }
`);

export function useFeedback() {
  const { getStrings } = useSearchParams();
  const [liked, disliked] = [getStrings("liked"), getStrings("disliked")];
  return { liked, disliked, hasFeedback: liked.length + disliked.length > 0 };
}

export function FeedbackButtons({ painting }: { painting: PaintingSummaryFragment }) {
  const feedback = useFeedback();
  const addFeedback = (name: "liked" | "disliked") => (event: MouseEvent) => {
    // The second click of a double click may land on another painting of the new results.
    if (event.detail > 1) return;
    // Recommendations compare whole images, so remove the detail's box.
    updateSearchParams({ [name]: [...new Set([...feedback[name], painting.id])], detail: null });
  };
  return (
    <span className="feedback-buttons">
      <button
        type="button"
        title="More like this"
        aria-label={`More like ${formatPaintingLabel(painting)}`}
        onClick={addFeedback("liked")}
      >
        +
      </button>
      <button
        type="button"
        title="Less like this"
        aria-label={`Less like ${formatPaintingLabel(painting)}`}
        onClick={addFeedback("disliked")}
      >
        −
      </button>
    </span>
  );
}

/** Renders recommendations from the liked and disliked ids. The painting `id` counts as liked. */
export function Recommendations({ id }: { id: string }) {
  const { liked, disliked } = useFeedback();
  const variables = {
    liked: [id, ...liked],
    disliked,
    lens: useSearchParams().getString("lens"),
    ...useScope().scopeVariables,
  };
  const pages = usePaginatedQuery(RECOMMENDATIONS_QUERY, variables, (data) => data.recommendations);
  return (
    <>
      <div className="feedback-bar">
        <FeedbackList name="liked" label="More like" ids={liked} />
        <FeedbackList name="disliked" label="Less like" ids={disliked} />
        <button type="button" onClick={() => updateSearchParams({ liked: null, disliked: null })}>
          Start again
        </button>
      </div>
      <Gallery
        pages={pages}
        emptyMessage="There is no other painting among these. Look among all works, or start again."
        renderFooter={({ node }) => <FeedbackButtons painting={node} />}
      />
    </>
  );
}

function FeedbackList({ name, label, ids }: { name: string; label: string; ids: string[] }) {
  const nodes = useQuery(FEEDBACK_PAINTINGS_QUERY, ids.length ? { ids } : null).data?.nodes;
  const paintings = nodes?.filter((node) => node?.__typename === "Painting");
  if (!paintings?.length) return null;
  return (
    <div>
      <small>{label}</small>
      {paintings.map((painting) => (
        <button
          key={painting.id}
          className="thumbnail"
          type="button"
          title="Remove"
          onClick={() => updateSearchParams({ [name]: ids.filter((id) => id !== painting.id) })}
        >
          <PaintingImage
            painting={painting}
            sizes="64px"
            alt={`Remove ${formatPaintingLabel(painting)}`}
          />
        </button>
      ))}
    </div>
  );
}
