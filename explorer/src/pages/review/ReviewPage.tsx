import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { invalidateQueries } from "../../api/queries";
import { clearToken } from "../../api/token";
import { PageHeading } from "../../components/QueryResult";
import { buildUrl, useSearchParams } from "../../url";
import { DuplicateArtistQueue } from "./DuplicateArtistQueue";
import { CopyQueue, SuggestionQueue } from "./Queues";
import { ReviewHistory } from "./ReviewHistory";

const QUEUE_LABELS = {
  suggestions: "Suggestions",
  copies: "Suspected copies",
  artists: "Duplicate artists",
  contested: "Disagreements",
  history: "History",
};

export default function ReviewPage() {
  const { canReview, user } = useEdition();
  const queue = useSearchParams().getChoice("queue", QUEUE_LABELS);
  const tabs = (
    <nav className="tabs" aria-label="Queues">
      {Object.entries(QUEUE_LABELS).map(([key, name]) => (
        <Link key={key} href={buildUrl("/review", { queue: key })} aria-current={key === queue}>
          {name}
        </Link>
      ))}
    </nav>
  );
  return (
    <>
      {canReview === false && (
        <p className="caveat">
          You can look, but not review. To sign in, open the link that <code>paragone serve</code>{" "}
          prints after “To review”, or the link with your own token.
        </p>
      )}
      {queue === "suggestions" && <SuggestionQueue tabs={tabs} />}
      {queue === "copies" && <CopyQueue tabs={tabs} />}
      {queue === "artists" && <DuplicateArtistQueue tabs={tabs} />}
      {(queue === "history" || queue === "contested") && (
        <>
          <div className="controls">
            {tabs}
            {canReview && (
              <div className="buttons">
                <p className="muted">Signed in as {user}</p>
                <button type="button" onClick={handleSignOut}>
                  Sign out
                </button>
              </div>
            )}
          </div>
          <PageHeading>
            {queue === "history" ? "Reviews so far" : "Where reviewers disagree"}
          </PageHeading>
          {canReview && <ReviewHistory isContestedOnly={queue === "contested"} />}
        </>
      )}
    </>
  );
}

function handleSignOut() {
  clearToken();
  invalidateQueries();
}
