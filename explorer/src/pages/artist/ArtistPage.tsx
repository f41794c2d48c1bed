import "./artist.css";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useEdition } from "../../api/edition";
import { usePaginatedQuery, useQuery } from "../../api/queries";
import { ArtistCard } from "../../components/ArtistCard";
import { ArtistPicker } from "../../components/ArtistPicker";
import { CareerCharts } from "../../components/career/CareerCharts";
import { ExternalLink } from "../../components/ExternalLink";
import { Gallery, GalleryGrid } from "../../components/Gallery";
import { FormattedText, PageHeading, PageMessage, QueryResult } from "../../components/QueryResult";
import { YearRangeInput } from "../../components/YearRangeInput";
import { formatCount, formatLifespan, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { ArtistQuery } from "../../generated/graphql";
import { buildEvidenceUrl, buildUrl } from "../../url";
import { CentralityScores } from "./CentralityScores";
import { Influences } from "./Influences";
import { Timeline } from "./Timeline";

const ARTIST_QUERY = graphql(`
  query Artist($id: ID!) {
    artist(id: $id) {
      ...ArtistSummary ...CentralityScores
      otherNames nationality styles description sameAs notice datesSource paintingCount
      resembles(first: 8) { links artist { ...ArtistCard } }
      creditedPaintings(first: 24) { totalCount edges { node { ...PaintingSummary } } }
    }
  }
`);

const ARTIST_PAINTINGS_QUERY = graphql(`
  query ArtistPaintings($id: ID!, $after: String) {
    artist(id: $id) { paintings(first: 40, after: $after) { ...PaintingPage } }
  }
`);

type Artist = NonNullable<ArtistQuery["artist"]>;

export default function ArtistPage({ id }: { id: string }) {
  const paintingPages = usePaginatedQuery(
    ARTIST_PAINTINGS_QUERY,
    { id },
    (data) => data.artist?.paintings,
  );
  return (
    <QueryResult query={useQuery(ARTIST_QUERY, { id })}>
      {({ artist }) =>
        artist ? (
          <div className="artist">
            <ArtistHeader artist={artist} />
            <Timeline id={artist.id} />
            <CareerCharts id={artist.id} />
            <YearRangeInput label="Suggest sources for works" />
            <Influences id={artist.id} />
            <SimilarArtists artist={artist} />
            <CreditedPaintings artist={artist} />
            <section>
              <h2>{formatCount(artist.paintingCount, "work")}</h2>
              <Gallery
                pages={paintingPages}
                emptyMessage="None of their own works is here. Ingest some, and influences will be suggested."
              />
            </section>
          </div>
        ) : (
          <PageMessage title="No such artist">
            They have left the collection, or the address is wrong.{" "}
            <Link href="/">Search for their name</Link>.
          </PageMessage>
        )
      }
    </QueryResult>
  );
}

function ArtistHeader({ artist }: { artist: Artist }) {
  const { canReview } = useEdition();
  return (
    <header>
      <div>
        <PageHeading>{artist.name}</PageHeading>
        <p className="lead">
          {joinWithDots(
            formatLifespan(artist) || "Life dates unknown",
            artist.nationality,
            artist.styles.join(", "),
          )}
        </p>
        {artist.description && <p>{artist.description}</p>}
        {artist.notice && (
          <p className="caveat">
            <FormattedText text={artist.notice} />
          </p>
        )}
        <ul className="muted">
          {artist.otherNames.length > 0 && <li>Also written {artist.otherNames.join("; ")}</li>}
          {artist.datesSource && <li>Dates from {artist.datesSource}</li>}
          {artist.sameAs.map((uri) => (
            <li key={uri}>
              <ExternalLink text={uri} />
            </li>
          ))}
        </ul>
        <div className="buttons">
          <ArtistPicker
            label={canReview ? "Weigh or add a source" : "Weigh a possible source"}
            onSelect={(influencerId) => navigate(buildEvidenceUrl(influencerId, artist.id))}
          />
          <Link className="button" href={buildUrl("/network", { artist: artist.id })}>
            In the network
          </Link>
          <Link className="button" href={buildUrl("/path", { to: artist.id })}>
            Paths of influence
          </Link>
        </div>
      </div>
      <CentralityScores artist={artist} />
    </header>
  );
}

function SimilarArtists({ artist: { resembles } }: { artist: Artist }) {
  if (!resembles.length) return null;
  return (
    <section>
      <h2>Resembles</h2>
      <ul className="cards">
        {resembles.map(({ artist, links }) => (
          <li key={artist.id}>
            <ArtistCard artist={artist} note={formatCount(links, "link")} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function CreditedPaintings({ artist }: { artist: Artist }) {
  const { totalCount, edges } = artist.creditedPaintings;
  if (!totalCount) return null;
  return (
    <section>
      <h2>Named in {formatCount(totalCount, "other work")}</h2>
      <GalleryGrid edges={edges} />
      {totalCount > edges.length && (
        <Link href={buildUrl("/", { q: artist.name })}>Search for them all</Link>
      )}
    </section>
  );
}
