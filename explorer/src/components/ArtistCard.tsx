import { Link } from "wouter";
import { formatCount, formatLifespan, joinWithDots } from "../format";
import { graphql } from "../generated";
import type { ArtistCardFragment } from "../generated/graphql";
import { buildArtistUrl } from "../url";
import { PaintingImage } from "./PaintingImage";

graphql(`
  fragment ArtistCard on Artist {
    ...ArtistSummary paintingCount
    sample: paintings(first: 1, orderBy: ID) { nodes { ...PaintingSummary } }
  }
`);

type Props = { artist: ArtistCardFragment; href?: string; note?: string };

export function ArtistCard({ artist, href, note }: Props) {
  const [painting] = artist.sample.nodes;
  return (
    <Link className="card" href={href ?? buildArtistUrl(artist.id)}>
      <span className="thumbnail">
        {painting && <PaintingImage painting={painting} sizes="64px" alt="" />}
      </span>
      <span className="caption">
        <b>{artist.name}</b>{" "}
        <small>
          {joinWithDots(formatLifespan(artist), note ?? formatCount(artist.paintingCount, "work"))}
        </small>
      </span>
    </Link>
  );
}
