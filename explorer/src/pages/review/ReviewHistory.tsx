import "./history.css";
import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { usePaginatedQuery } from "../../api/queries";
import { NextPageLoader } from "../../components/Gallery";
import { QueryResult } from "../../components/QueryResult";
import {
  formatConflicts,
  formatSubjects,
  isInfluenceReview,
  UndoButton,
  VERDICT_LABELS,
} from "../../components/ReviewProvider";
import { joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { ReviewSummaryFragment } from "../../generated/graphql";
import { buildCompareUrl, buildEvidenceUrl, buildPaintingUrl } from "../../url";

const REVIEW_HISTORY_QUERY = graphql(`
  query ReviewHistory($about: [ID!], $contested: Boolean!, $after: String) {
    reviews(about: $about, contested: $contested, first: 50, after: $after) {
      totalCount pageInfo { ...PageInfoFields }
      nodes { ...ReviewSummary created note citation title maker date }
    }
  }
`);

type Props = { subjectIds?: string[]; isContestedOnly?: boolean };

/** Lists reviews, newest first: all of them, or only those of the subjects in `subjectIds`. */
export function ReviewHistory({ subjectIds, isContestedOnly = false }: Props) {
  const { user } = useEdition();
  const pages = usePaginatedQuery(
    REVIEW_HISTORY_QUERY,
    { about: subjectIds, contested: isContestedOnly },
    (data) => data.reviews,
  );
  return (
    <QueryResult query={pages}>
      {(data) => {
        const reviews = data.flatMap((page) => page.nodes);
        if (!reviews.length) {
          return (
            !subjectIds && (
              <p className="empty">
                {isContestedOnly
                  ? "No reviewers disagree."
                  : "Nothing has been reviewed yet. Start with the suggestions."}
              </p>
            )
          );
        }
        return (
          <>
            <ul className="history">
              {reviews.map((review) => (
                <li key={review.id}>
                  <div>
                    <b>{VERDICT_LABELS[review.verdict]}:</b> <ReviewSubjects review={review} />
                    <small>
                      {joinWithDots(
                        review.author,
                        new Date(review.created).toLocaleDateString(undefined, {
                          dateStyle: "medium",
                        }),
                        ...[review.title, review.maker, review.date, review.citation, review.note],
                      )}
                    </small>
                    {review.conflicts.length > 0 && (
                      <p className="caveat">{formatConflicts(review)}</p>
                    )}
                  </div>
                  {review.undone ? (
                    <small>Undone</small>
                  ) : (
                    (user === review.author || user === "owner") && <UndoButton id={review.id} />
                  )}
                </li>
              ))}
            </ul>
            <NextPageLoader pages={pages} />
          </>
        );
      }}
    </QueryResult>
  );
}

function ReviewSubjects({ review }: { review: ReviewSummaryFragment }) {
  const [influenced, influencer] = isInfluenceReview(review) ? review.artists : [];
  const [painting, otherPainting] = review.paintings.filter(({ hidden }) => !hidden);
  const href =
    influenced && influencer
      ? buildEvidenceUrl(influencer.id, influenced.id)
      : painting &&
        (otherPainting ? buildCompareUrl(painting, otherPainting) : buildPaintingUrl(painting.id));
  return href ? <Link href={href}>{formatSubjects(review)}</Link> : formatSubjects(review);
}
