import type { ReactNode } from "react";
import { executeOperation } from "../../api/client";
import { useEdition } from "../../api/edition";
import { useQuery } from "../../api/queries";
import { ArtistCard } from "../../components/ArtistCard";
import { GalleryGrid } from "../../components/Gallery";
import { PageHeading, QueryResult } from "../../components/QueryResult";
import { type ReviewAction, ReviewForm } from "../../components/ReviewForm";
import { graphql } from "../../generated";
import { ReviewQueue, useQueuePosition } from "./Queues";
import "./duplicate-artists.css";

const POSSIBLE_DUPLICATES_QUERY = graphql(`
  query PossibleDuplicateArtists($first: Int!) {
    queue: possibleDuplicateArtists(first: $first) {
      totalCount items: nodes { reason one { id name } other { id name } }
    }
  }
`);

const ARTIST_WORKS_QUERY = graphql(`
  query DuplicateArtistWorks($id: ID!) {
    artist(id: $id) { ...ArtistCard paintings(first: 8, orderBy: ID) { ...PaintingPage } }
  }
`);

const MERGE_ARTISTS_MUTATION = graphql(`
  mutation MergeArtists($artist: ID!, $into: ID!, $note: String, $citation: String) {
    review: mergeArtists(artist: $artist, into: $into, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

const SEPARATE_ARTISTS_MUTATION = graphql(`
  mutation SeparateArtists($one: ID!, $other: ID!, $note: String, $citation: String) {
    review: separateArtists(one: $one, other: $other, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

export function DuplicateArtistQueue({ tabs }: { tabs: ReactNode }) {
  const { canReview } = useEdition();
  const query = useQuery(POSSIBLE_DUPLICATES_QUERY, { first: useQueuePosition() });
  return (
    <ReviewQueue tabs={tabs} query={query} emptyTitle="No possible duplicate is waiting">
      {({ one, other, reason }) => {
        const actions: ReviewAction[] = [
          {
            label: "One person",
            shortcut: "c",
            mutate: (annotations) =>
              executeOperation(MERGE_ARTISTS_MUTATION, {
                artist: other.id,
                into: one.id,
                ...annotations,
              }),
          },
          {
            label: "Two people",
            shortcut: "r",
            mutate: (annotations) =>
              executeOperation(SEPARATE_ARTISTS_MUTATION, {
                one: one.id,
                other: other.id,
                ...annotations,
              }),
          },
        ];
        return (
          <article key={`${one.id} ${other.id}`} className="review-layout">
            <header>
              <PageHeading>Are these one person?</PageHeading>
            </header>
            <div className="sidebar">
              <p>Not merged automatically: {reason}.</p>
              <p>
                Until this is decided, neither is suggested as the other’s source. A merge keeps the
                name {one.name}, and takes effect at the next ingest.
              </p>
              {canReview && (
                <ReviewForm
                  draftKey={`identity ${one.id} ${other.id}`}
                  actions={actions}
                  isStale={query.isLoading}
                />
              )}
            </div>
            <div className="duplicate-artists">
              <ArtistWorks id={one.id} />
              <ArtistWorks id={other.id} />
            </div>
          </article>
        );
      }}
    </ReviewQueue>
  );
}

function ArtistWorks({ id }: { id: string }) {
  const query = useQuery(ARTIST_WORKS_QUERY, { id });
  return (
    <section>
      <QueryResult query={query}>
        {({ artist }) =>
          artist && (
            <>
              <ArtistCard artist={artist} />
              <GalleryGrid edges={artist.paintings.edges} />
            </>
          )
        }
      </QueryResult>
    </section>
  );
}
