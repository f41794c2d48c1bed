import { executeOperation } from "../../api/client";
import { type ReviewAction, ReviewForm } from "../../components/ReviewForm";
import { graphql } from "../../generated";
import { updateSearchParams } from "../../url";
import { ReviewHistory } from "../review/ReviewHistory";
import type { Match } from "./alignment";

const JUDGE_MATCH_MUTATION = graphql(`
  mutation JudgeMatch(
    $one: ID!, $other: ID!, $isMatch: Boolean!, $oneBox: Region, $otherBox: Region, $note: String, $citation: String
  ) {
    review: judgeMatch(
      one: $one, other: $other, isMatch: $isMatch, oneBox: $oneBox, otherBox: $otherBox, note: $note, citation: $citation
    ) { ...ReviewSummary }
  }
`);

const RECORD_BORROWING_MUTATION = graphql(`
  mutation RecordBorrowing(
    $painting: ID!, $source: ID!, $box: Region, $sourceBox: Region, $note: String, $citation: String!
  ) {
    review: recordBorrowing(
      painting: $painting, source: $source, box: $box, sourceBox: $sourceBox, note: $note, citation: $citation
    ) { ...ReviewSummary }
  }
`);

type Props = { one: string; other: string; match: Match | undefined; isStale: boolean };

/** Renders the verdicts on `match` and on a borrowing between the paintings, and their history. */
export function MatchReviewPanel({ one, other, match, isStale }: Props) {
  const { oneBox, otherBox } = match ?? {};
  const createVerdictAction = (label: string, isMatch: boolean): ReviewAction => ({
    label,
    async mutate(annotations) {
      const result = await executeOperation(JUDGE_MATCH_MUTATION, {
        one,
        other,
        isMatch,
        oneBox,
        otherBox,
        ...annotations,
      });
      if (!isMatch)
        updateSearchParams({ match: null, oneBox: null, otherBox: null, mirrored: null });
      return result;
    },
  });
  const borrowings = {
    "The second borrows from the first": {
      painting: other,
      box: otherBox,
      source: one,
      sourceBox: oneBox,
    },
    "The first borrows from the second": {
      painting: one,
      box: oneBox,
      source: other,
      sourceBox: otherBox,
    },
  };
  const actions: ReviewAction[] = [
    ...(match
      ? [createVerdictAction("Confirm the match", true), createVerdictAction("Reject it", false)]
      : []),
    ...Object.entries(borrowings).map(
      ([label, subjects]): ReviewAction => ({
        label,
        mutate: ({ citation, note }) =>
          executeOperation(RECORD_BORROWING_MUTATION, {
            ...subjects,
            note,
            citation: citation ?? "",
          }),
      }),
    ),
  ];
  return (
    <section className="review-panel">
      <h2>Your review</h2>
      <p className="muted">A borrowing needs a citation, which is public.</p>
      <ReviewForm draftKey={`match ${one} ${other}`} actions={actions} isStale={isStale} />
      <ReviewHistory subjectIds={[one, other]} />
    </section>
  );
}
