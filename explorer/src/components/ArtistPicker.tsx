import { useQuery } from "../api/queries";
import { formatLifespan } from "../format";
import { graphql } from "../generated";
import type { ArtistSummaryFragment } from "../generated/graphql";
import { SearchPicker } from "./SearchPicker";

const ARTIST_SEARCH_QUERY = graphql(`
  query ArtistSearch($text: String!) {
    results: artists(text: $text, first: 8) { nodes { ...ArtistSummary } }
  }
`);

const ARTIST_NAME_QUERY = graphql(`
  query ArtistName($id: ID!) { artist(id: $id) { ...ArtistSummary } }
`);

type Props = { label: string; value?: string | null; onSelect: (id: string) => void };

export function ArtistPicker({ label, value, onSelect }: Props) {
  const selectedArtist = useQuery(ARTIST_NAME_QUERY, value ? { id: value } : null).data?.artist;
  return (
    <SearchPicker<ArtistSummaryFragment>
      label={label}
      placeholder="An artist’s name"
      emptyMessage="No artist has that name. Try a part of it."
      selectedText={selectedArtist?.name}
      operation={ARTIST_SEARCH_QUERY}
      renderItem={(artist) => (
        <>
          {artist.name} <small>{formatLifespan(artist)}</small>
        </>
      )}
      onSelect={onSelect}
    />
  );
}
