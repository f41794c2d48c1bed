import { executeOperation } from "../../api/client";
import { type ReviewAction, ReviewForm } from "../../components/ReviewForm";
import { graphql } from "../../generated";
import type { InfluenceKind, InfluenceSummaryFragment } from "../../generated/graphql";
import { ReviewHistory } from "../review/ReviewHistory";

const CONFIRM_SUGGESTION_MUTATION = graphql(`
  mutation ConfirmSuggestion($influenced: ID!, $influencer: ID!, $note: String, $citation: String) {
    review: confirmSuggestion(influenced: $influenced, influencer: $influencer, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

const REJECT_SUGGESTION_MUTATION = graphql(`
  mutation RejectSuggestion($influenced: ID!, $influencer: ID!, $note: String, $citation: String) {
    review: rejectSuggestion(influenced: $influenced, influencer: $influencer, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

const ADD_INFLUENCE_MUTATION = graphql(`
  mutation AddInfluence($influenced: ID!, $influencer: ID!, $note: String, $citation: String) {
    review: addInfluence(influenced: $influenced, influencer: $influencer, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

const DISPUTE_INFLUENCE_MUTATION = graphql(`
  mutation DisputeInfluence($influenced: ID!, $influencer: ID!, $note: String, $citation: String) {
    review: disputeInfluence(influenced: $influenced, influencer: $influencer, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

type Props = {
  pair: { influencer: string; influenced: string };
  claims: InfluenceSummaryFragment[];
  inQueue?: boolean;
  isStale?: boolean;
};

/** Renders the verdicts available for `pair`, and its review history. */
export function InfluenceReviewPanel({ pair, claims, inQueue, isStale }: Props) {
  const hasActiveClaim = (kind: InfluenceKind) =>
    claims.some((claim) => claim.kind === kind && !claim.struck);
  const createAction = (
    label: string,
    mutation: typeof CONFIRM_SUGGESTION_MUTATION,
    key?: string,
  ): ReviewAction => ({
    label,
    shortcut: inQueue ? key : undefined,
    mutate: (annotations) => executeOperation(mutation, { ...pair, ...annotations }),
  });
  const addAction = createAction("Add this influence", ADD_INFLUENCE_MUTATION);
  const disputeAction = createAction("Dispute", DISPUTE_INFLUENCE_MUTATION);
  // A confirmed influence keeps its actions, so that another reviewer can agree or disagree.
  const actions = hasActiveClaim("DOCUMENTED")
    ? [disputeAction]
    : hasActiveClaim("SUGGESTED")
      ? [
          createAction("Confirm", CONFIRM_SUGGESTION_MUTATION, "c"),
          createAction("Reject", REJECT_SUGGESTION_MUTATION, "r"),
        ]
      : hasActiveClaim("CONFIRMED")
        ? [{ ...addAction, label: "Confirm" }, disputeAction]
        : [addAction];
  return (
    <section className="review-panel">
      <h2>Your review</h2>
      <ReviewForm
        draftKey={`influence ${pair.influencer} ${pair.influenced}`}
        actions={actions}
        isStale={isStale}
      />
      <ReviewHistory subjectIds={[pair.influenced, pair.influencer]} />
    </section>
  );
}
