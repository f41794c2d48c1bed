// A reviewed item is removed from its queue, so the same position then selects the next item.
import type { ReactNode } from "react";
import { executeOperation } from "../../api/client";
import { useEdition } from "../../api/edition";
import { type QueryState, useQuery } from "../../api/queries";
import { PaintingPair } from "../../components/PaintingPair";
import { PageHeading, PageMessage, QueryResult } from "../../components/QueryResult";
import { type ReviewAction, ReviewForm } from "../../components/ReviewForm";
import { ShortcutButton } from "../../components/ShortcutButton";
import { graphql } from "../../generated";
import { updateSearchParams, useSearchParams } from "../../url";
import { InfluenceDetails } from "../evidence/InfluenceDetails";

const OPEN_SUGGESTIONS_QUERY = graphql(`
  query OpenSuggestions($first: Int!) {
    queue: openSuggestions(first: $first) { totalCount items: edges { influencer { id } influenced { id } } }
  }
`);

const OPEN_COPIES_QUERY = graphql(`
  query OpenCopies($first: Int!) {
    queue: suspectedCopies(first: $first, unreviewed: true) {
      totalCount items: nodes { distance one { ...LargePainting } other { ...LargePainting } }
    }
  }
`);

const JUDGE_COPY_MUTATION = graphql(`
  mutation JudgeCopy($one: ID!, $other: ID!, $isCopy: Boolean!, $note: String, $citation: String) {
    review: judgeCopy(one: $one, other: $other, isCopy: $isCopy, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

const MAX_PAGE_SIZE = 1000;

export const useQueuePosition = () =>
  Math.min(MAX_PAGE_SIZE, Math.max(1, useSearchParams().getInteger("at") ?? 1));

export function SuggestionQueue({ tabs }: { tabs: ReactNode }) {
  const query = useQuery(OPEN_SUGGESTIONS_QUERY, { first: useQueuePosition() });
  return (
    <ReviewQueue tabs={tabs} query={query} emptyTitle="No suggestion is waiting">
      {({ influencer, influenced }) => (
        <InfluenceDetails
          key={`${influencer.id} ${influenced.id}`}
          influencer={influencer.id}
          influenced={influenced.id}
          isStale={query.isLoading}
          inQueue
        />
      )}
    </ReviewQueue>
  );
}

export function CopyQueue({ tabs }: { tabs: ReactNode }) {
  const { canReview } = useEdition();
  const query = useQuery(OPEN_COPIES_QUERY, { first: useQueuePosition() });
  return (
    <ReviewQueue tabs={tabs} query={query} emptyTitle="No suspected copy is waiting">
      {({ one, other, distance }) => {
        const createAction = (label: string, shortcut: string, isCopy: boolean): ReviewAction => ({
          label,
          shortcut,
          mutate: (annotations) =>
            executeOperation(JUDGE_COPY_MUTATION, {
              one: one.id,
              other: other.id,
              isCopy,
              ...annotations,
            }),
        });
        return (
          <article key={`${one.id} ${other.id}`} className="review-layout">
            <header>
              <PageHeading>Do these show one work?</PageHeading>
            </header>
            <div className="sidebar">
              <p>From the next ingest, a copy no longer counts as evidence of influence.</p>
              {canReview && (
                <ReviewForm
                  draftKey={`copy ${one.id} ${other.id}`}
                  actions={[
                    createAction("One work", "c", true),
                    createAction("Two works", "r", false),
                  ]}
                  isStale={query.isLoading}
                />
              )}
            </div>
            <PaintingPair left={one} right={other} caption={`Distance ${distance.toFixed(3)}`} />
          </article>
        );
      }}
    </ReviewQueue>
  );
}

type ReviewQueueProps<Item> = {
  tabs: ReactNode;
  query: QueryState<{ queue: { totalCount: number; items: Item[] } }>;
  emptyTitle: string;
  children: (item: Item) => ReactNode;
};

/** Renders the last item of `query`, which fetches the items up to the current position. */
export function ReviewQueue<Item>({ tabs, query, emptyTitle, children }: ReviewQueueProps<Item>) {
  const totalCount = query.data?.queue.totalCount ?? 0;
  const position = Math.min(useQueuePosition(), totalCount);
  return (
    <>
      <div className="controls">
        {tabs}
        {totalCount > 0 && (
          <div className="buttons">
            <p className="muted" role="status">
              {position} of {totalCount.toLocaleString("en")}
            </p>
            <ShortcutButton
              shortcut="k"
              disabled={position <= 1}
              onClick={() => updateSearchParams({ at: position - 1 })}
            >
              Back
            </ShortcutButton>
            <ShortcutButton
              shortcut="j"
              disabled={position >= totalCount}
              onClick={() => updateSearchParams({ at: position + 1 })}
            >
              Skip
            </ShortcutButton>
          </div>
        )}
      </div>
      <QueryResult query={query}>
        {({ queue }) => {
          const item = queue.items.at(-1);
          return item ? (
            children(item)
          ) : (
            <PageMessage title={emptyTitle}>The next ingest may bring more.</PageMessage>
          );
        }}
      </QueryResult>
    </>
  );
}
