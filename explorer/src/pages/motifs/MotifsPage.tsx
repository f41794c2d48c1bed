import "./motifs.css";
import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { usePaginatedQuery, useQuery } from "../../api/queries";
import { NextPageLoader } from "../../components/Gallery";
import { PageHeading, PageMessage, QueryResult } from "../../components/QueryResult";
import { graphql } from "../../generated";
import type { MotifOccurrenceFragment } from "../../generated/graphql";
import { useSearchParams } from "../../url";
import { MotifStrip } from "./MotifStrip";

const MOTIFS_QUERY = graphql(`
  query Motifs($after: String) {
    motifs(first: 10, after: $after) {
      totalCount pageInfo { ...PageInfoFields }
      nodes { id occurrenceCount occurrences(first: 30) { ...MotifOccurrence } }
    }
  }
`);

const MOTIF_QUERY = graphql(`
  query Motif($id: ID!) { motif(id: $id) { id occurrenceCount occurrences { ...MotifOccurrence } } }
`);

export default function MotifsPage() {
  const { edition } = useEdition();
  const id = useSearchParams().getString("motif");
  if (edition && !edition.hasDetailIndex)
    return (
      <PageMessage title="No motifs yet">
        Motifs are found in the detail index, which the collection’s owner builds with{" "}
        <code>paragone ingest --details</code>. You can already{" "}
        <Link href="/compare">compare two paintings</Link>.
      </PageMessage>
    );
  return (
    <div className="motifs">
      <header>
        <PageHeading>{id ? "A motif" : "Motifs"}</PageHeading>
        <p className="muted">
          Figures and objects that recur, in order of date. A match is a lead, not proof of
          borrowing. {id && <Link href="/motifs">See all motifs</Link>}
        </p>
      </header>
      {id ? <SingleMotif id={id} /> : <MotifList />}
    </div>
  );
}

const keepFirstInEachPainting = (occurrences: MotifOccurrenceFragment[]) =>
  [...Map.groupBy(occurrences, ({ painting }) => painting.id).values()].flatMap((group) =>
    group.slice(0, 1),
  );

function MotifList() {
  const pages = usePaginatedQuery(MOTIFS_QUERY, {}, (data) => data.motifs);
  return (
    <QueryResult query={pages}>
      {(data) => (
        <>
          {data
            .flatMap((page) => page.nodes)
            .map((motif) => (
              <MotifStrip
                key={motif.id}
                {...motif}
                occurrences={keepFirstInEachPainting(motif.occurrences)}
              />
            ))}
          {!data[0]?.totalCount && <p className="empty">No paintings here share a detail.</p>}
          <NextPageLoader pages={pages} />
        </>
      )}
    </QueryResult>
  );
}

function SingleMotif({ id }: { id: string }) {
  return (
    <QueryResult query={useQuery(MOTIF_QUERY, { id })}>
      {({ motif }) =>
        motif ? (
          <MotifStrip {...motif} />
        ) : (
          <p className="empty">
            An ingest or a review has regrouped this motif, or the address is wrong.
          </p>
        )
      }
    </QueryResult>
  );
}
