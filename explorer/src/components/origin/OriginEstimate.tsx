import "./origin.css";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { ApiError } from "../../api/client";
import { useQuery } from "../../api/queries";
import { formatPaintingLabel, formatPercent, formatYear, joinWithDots } from "../../format";
import { graphql } from "../../generated";
import type { OriginFieldsFragment, PaintingSummaryFragment } from "../../generated/graphql";
import { buildArtistUrl, buildPaintingUrl } from "../../url";
import { PaintingImage } from "../PaintingImage";
import { LoadingIndicator, QueryResult } from "../QueryResult";

graphql(`
  fragment OriginFields on OriginEstimate {
    artists { probability artist { id name } works { ...PaintingSummary } }
    otherArtistProbability earliest latest year datingWorks { ...PaintingSummary } copies { id }
  }
`);

const UPLOAD_ORIGIN_QUERY = graphql(`
  query UploadOrigin($picture: Upload!) { estimateOrigin(picture: $picture) { ...OriginFields } }
`);

const PAINTING_ORIGIN_QUERY = graphql(`
  query PaintingOrigin($id: ID!) { painting(id: $id) { estimateOrigin { ...OriginFields } } }
`);

/** Artists below this probability are counted under "None of these", except the first. */
const MIN_LISTED_PROBABILITY = 0.01;

/** Shows the estimate for an upload. A picture that is unreadable shows nothing here. */
export function UploadOrigin({ image }: { image: File }) {
  const query = useQuery(UPLOAD_ORIGIN_QUERY, { picture: image });
  if (query.error instanceof ApiError && query.error.code === "BAD_PICTURE") return null;
  return (
    <OriginPanel isInitiallyOpen>
      {query.isLoading ? (
        <LoadingIndicator />
      ) : (
        <QueryResult query={query}>{(data) => <Estimate {...data.estimateOrigin} />}</QueryResult>
      )}
    </OriginPanel>
  );
}

/** Shows the estimate for a painting: at once if it has no artist, and otherwise on request. */
export function PaintingOrigin({ id, hasArtist }: { id: string; hasArtist: boolean }) {
  return (
    <OriginPanel key={id} isInitiallyOpen={!hasArtist}>
      <PaintingEstimate id={id} />
    </OriginPanel>
  );
}

function PaintingEstimate({ id }: { id: string }) {
  return (
    <QueryResult query={useQuery(PAINTING_ORIGIN_QUERY, { id })}>
      {({ painting }) => painting && <Estimate {...painting.estimateOrigin} />}
    </QueryResult>
  );
}

/** Mounts `children` only while it is open, so that a closed panel sends no query. */
function OriginPanel(props: { isInitiallyOpen: boolean; children: ReactNode }) {
  const [isOpen, setIsOpen] = useState(props.isInitiallyOpen);
  return (
    <details
      className="origin"
      open={isOpen}
      onToggle={(event) => setIsOpen(event.currentTarget.open)}
    >
      <summary>Who and when: an estimate, not an attribution</summary>
      {isOpen && props.children}
    </details>
  );
}

function Estimate({ artists, earliest, latest, year, datingWorks, copies }: OriginFieldsFragment) {
  const listed = artists.filter(
    ({ probability }, index) => index === 0 || probability >= MIN_LISTED_PROBABILITY,
  );
  const otherProbability = listed.reduce((rest, { probability }) => rest - probability, 1);
  return (
    <div className="estimate">
      {listed.length ? (
        <ul aria-label="Likely artists">
          {listed.map(({ artist, probability, works }) => (
            <li key={artist.id}>
              <Probability value={probability}>
                <Link href={buildArtistUrl(artist.id)}>{artist.name}</Link>
              </Probability>
              <Thumbnails paintings={works} />
            </li>
          ))}
          <li>
            <Probability value={otherProbability}>None of these</Probability>
          </li>
        </ul>
      ) : (
        <p>No artist can be estimated: the collection has fewer than three.</p>
      )}
      {earliest !== null && latest !== null && year !== null ? (
        <div className="years">
          <p>
            <strong>
              {formatYear(earliest)}–{formatYear(latest)}
            </strong>
            <small>About {formatYear(year)}. Four in five such ranges are right.</small>
          </p>
          <Thumbnails paintings={datingWorks} />
        </div>
      ) : (
        <p>No date can be estimated: too few works have dates.</p>
      )}
      <small>
        From the picture alone{copies.length > 0 && ", leaving out its suspected copies"}. The
        thumbnails are the most similar works.
      </small>
    </div>
  );
}

function Probability({ value, children }: { value: number; children: ReactNode }) {
  const percent = value < 0.01 ? "<1%" : value > 0.99 ? ">99%" : formatPercent(value);
  return (
    <p className="probability">
      <span>{children}</span> <strong>{percent}</strong>
      <span className="bar" style={{ width: formatPercent(value) }} />
    </p>
  );
}

function Thumbnails({ paintings }: { paintings: PaintingSummaryFragment[] }) {
  return (
    <div className="thumbnails">
      {paintings.map((painting) => {
        const label = joinWithDots(formatPaintingLabel(painting), painting.date);
        return (
          <Link key={painting.id} href={buildPaintingUrl(painting.id)} title={label}>
            <PaintingImage painting={painting} sizes="44px" alt={label} />
          </Link>
        );
      })}
    </div>
  );
}
