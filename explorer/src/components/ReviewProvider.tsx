import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { executeOperation } from "../api/client";
import { invalidateQueries } from "../api/queries";
import { formatTitle, joinWithDots } from "../format";
import { graphql } from "../generated";
import type { ReviewSummaryFragment, Verdict } from "../generated/graphql";
import { ShortcutButton } from "./ShortcutButton";

graphql(`
  fragment ReviewSummary on Review {
    id verdict author undone artists { id name } paintings { id title hidden }
    conflicts { author verdict title maker date }
  }
`);

const UNDO_REVIEW_MUTATION = graphql(`
  mutation UndoReview($id: ID!) { review: undoReview(id: $id) { ...ReviewSummary } }
`);

export const VERDICT_LABELS: Record<Verdict, string> = {
  CONFIRM: "Confirmed",
  REJECT: "Rejected",
  ADD: "Added",
  DISPUTE: "Disputed",
  CORRECT: "Corrected",
  HIDE: "Hidden",
  COPY: "One work",
  NOT_COPY: "Two works",
  MERGE: "Merged",
  SEPARATE: "Two people",
  SPLIT: "Split",
  MATCH: "Match confirmed",
  NOT_MATCH: "Match rejected",
  BORROWING: "Borrowing",
};

export const isInfluenceReview = ({ verdict }: ReviewSummaryFragment) =>
  ["CONFIRM", "REJECT", "ADD", "DISPUTE"].includes(verdict);

export function formatSubjects(review: ReviewSummaryFragment) {
  const names = [...review.artists.map(({ name }) => name), ...review.paintings.map(formatTitle)];
  const separator = review.verdict === "BORROWING" ? " from " : ", ";
  const subjects = isInfluenceReview(review) ? names.reverse().join(" on ") : names.join(separator);
  return subjects || "No longer in the collection";
}

/** Describes the other reviewers' verdicts that contradict `review`; empty if there are none. */
export const formatConflicts = (review: ReviewSummaryFragment) =>
  review.conflicts
    .map(({ author, verdict, title, maker, date }) => {
      const summary = joinWithDots(VERDICT_LABELS[verdict], title, maker, date);
      return `${author} disagrees: ${summary}`;
    })
    .join("; ");

/** Resolves to null if it recorded nothing, because the reviewer must answer a warning first. */
export type ReviewMutation = Promise<{ review: ReviewSummaryFragment } | null>;

const SetLastReviewContext = createContext((_: ReviewSummaryFragment) => {});

/** Shows a toast for the last submitted review, with an undo button. */
export function ReviewProvider({ children }: { children: ReactNode }) {
  const [lastReview, setLastReview] = useState<ReviewSummaryFragment | null>(null);
  // Close the toast on navigation, so that its shortcut cannot undo a review from another page.
  useEffect(() => {
    const controller = new AbortController();
    for (const type of ["pushState", "popstate"])
      addEventListener(type, () => setLastReview(null), { signal: controller.signal });
    return () => controller.abort();
  }, []);
  return (
    <SetLastReviewContext value={setLastReview}>
      {children}
      <aside aria-label="The last review" aria-live="polite">
        {lastReview && (
          <p className="toast">
            <span>
              {lastReview.undone ? "Undone" : VERDICT_LABELS[lastReview.verdict]}:{" "}
              {formatSubjects(lastReview)}
              {lastReview.conflicts.length > 0 && `. ${formatConflicts(lastReview)}`}
            </span>
            {!lastReview.undone && (
              <UndoButton key={lastReview.id} id={lastReview.id} shortcut="u" />
            )}
            <button type="button" aria-label="Dismiss" onClick={() => setLastReview(null)}>
              ×
            </button>
          </p>
        )}
      </aside>
    </SetLastReviewContext>
  );
}

/** `submitReview` resolves to true if the review was recorded; on failure it sets `error`. */
export function useReviewSubmission() {
  const setLastReview = use(SetLastReviewContext);
  const [state, setState] = useState<{ isSubmitting?: boolean; error?: Error }>({});
  async function submitReview(mutation: ReviewMutation) {
    setState({ isSubmitting: true });
    try {
      const result = await mutation;
      setState({});
      if (!result) return false;
      setLastReview(result.review);
    } catch (error) {
      setState({ error: error as Error });
      return false;
    }
    invalidateQueries();
    return true;
  }
  return { ...state, submitReview };
}

export function UndoButton({ id, shortcut }: { id: string; shortcut?: string }) {
  const { submitReview, isSubmitting, error } = useReviewSubmission();
  return (
    <>
      <ShortcutButton
        shortcut={shortcut}
        disabled={isSubmitting}
        onClick={() => submitReview(executeOperation(UNDO_REVIEW_MUTATION, { id }))}
      >
        Undo
      </ShortcutButton>
      {error && <span role="alert">{error.message}</span>}
    </>
  );
}
