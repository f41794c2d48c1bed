// Artist lists shown while one or both endpoints of the path are not selected.

import { useQuery } from "../../api/queries";
import { ArtistCard } from "../../components/ArtistCard";
import { QueryResult } from "../../components/QueryResult";
import { formatCount } from "../../format";
import { graphql } from "../../generated";
import type { Via } from "../../generated/graphql";
import { buildUrl } from "../../url";

const CENTRAL_ARTISTS_QUERY = graphql(`
  query CentralArtists { artists(first: 24, orderBy: PAGE_RANK) { nodes { ...ArtistCard } } }
`);

graphql(`
  fragment ReachableArtists on RelativeConnection { edges { node { ...ArtistCard } path { steps { kind } } } }
`);

const REACHABLE_ARTISTS_QUERY = graphql(`
  query ReachableArtists($id: ID!, $isSource: Boolean!, $via: Via!, $maxSteps: Int!) {
    artist(id: $id) {
      descendants(first: 48, via: $via, maxSteps: $maxSteps) @include(if: $isSource) { ...ReachableArtists }
      ancestors(first: 48, via: $via, maxSteps: $maxSteps) @skip(if: $isSource) { ...ReachableArtists }
    }
  }
`);

export function CentralArtists() {
  return (
    <QueryResult query={useQuery(CENTRAL_ARTISTS_QUERY, {})}>
      {({ artists }) => (
        <section>
          <h2>Choose two artists, or start from one of the most central</h2>
          <ul className="cards">
            {artists.nodes.map((artist) => (
              <li key={artist.id}>
                <ArtistCard artist={artist} href={buildUrl("/path", { from: artist.id })} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </QueryResult>
  );
}

export function ReachableArtists(variables: {
  id: string;
  isSource: boolean;
  via: Via;
  maxSteps: number;
}) {
  const endpoint = variables.isSource ? "to" : "from";
  return (
    <QueryResult query={useQuery(REACHABLE_ARTISTS_QUERY, variables)}>
      {({ artist }) => {
        const edges = (artist?.descendants ?? artist?.ancestors)?.edges ?? [];
        return (
          <section>
            <h2>Paths lead {endpoint}</h2>
            {!edges.length && (
              <p className="muted">Nobody, by such steps. Choose another artist.</p>
            )}
            <ul className="cards">
              {edges.map(({ node, path }) => (
                <li key={node.id}>
                  <ArtistCard
                    artist={node}
                    note={formatCount(path.steps.length, "step")}
                    href={buildUrl("/path", { [endpoint]: node.id }, location.search)}
                  />
                </li>
              ))}
            </ul>
          </section>
        );
      }}
    </QueryResult>
  );
}
