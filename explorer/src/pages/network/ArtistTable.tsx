import { memo } from "react";
import { useQuery } from "../../api/queries";
import { ArtistCard } from "../../components/ArtistCard";
import { DeselectButton } from "../../components/canvas/DeselectButton";
import { formatCount } from "../../format";
import { graphql } from "../../generated";
import { updateSearchParams, useSearchParams } from "../../url";
import type { NetworkArtist } from "./graph";

const SELECTED_ARTIST_QUERY = graphql(`
  query SelectedArtist($id: ID!) { artist(id: $id) { ...ArtistCard } }
`);

const COLUMNS = {
  name: { label: "Artist", digits: 0 },
  born: { label: "Born", digits: 0 },
  paintingCount: { label: "Works", digits: 0 },
  degree: { label: "Degree", digits: 0 },
  closeness: { label: "Closeness", digits: 2 },
  betweenness: { label: "Betweenness", digits: 3 },
  pageRank: { label: "PageRank", digits: 4 },
};

type Column = keyof typeof COLUMNS;

export function ArtistTable({
  artists,
  totalCount,
}: {
  artists: NetworkArtist[];
  totalCount: number;
}) {
  const { getString, getChoice } = useSearchParams();
  const id = getString("artist");
  const selectedArtist = useQuery(SELECTED_ARTIST_QUERY, id ? { id } : null).data?.artist;
  const sortColumn = getString("sort") ? getChoice("sort", COLUMNS) : "pageRank";
  return (
    <section className="panel" aria-label="Artists">
      <div aria-live="polite">
        {selectedArtist ? (
          <div className="selection">
            <ArtistCard
              artist={selectedArtist}
              note={
                artists.some(({ id }) => id === selectedArtist.id) ? undefined : "not in this graph"
              }
            />
            <DeselectButton name="artist" />
          </div>
        ) : (
          <p className="muted">
            {totalCount > artists.length &&
              `The ${artists.length.toLocaleString("en")} most central of `}
            {formatCount(totalCount, "artist")}. Choose one to see their links.
          </p>
        )}
      </div>
      <SortableTable
        artists={artists}
        selectedId={id}
        sortColumn={sortColumn}
        isAscending={getString("order") === "rising"}
      />
    </section>
  );
}

type SortableTableProps = {
  artists: NetworkArtist[];
  selectedId: string | null;
  sortColumn: Column;
  isAscending: boolean;
};

// Memoised, because the parent re-renders on pointer movement.
const SortableTable = memo(
  ({ artists, selectedId, sortColumn, isAscending }: SortableTableProps) => {
    const columns = Object.keys(COLUMNS) as Column[];
    const sortedArtists = artists.toSorted((a, b) => {
      const [left, right] = [a[sortColumn], b[sortColumn]];
      if (left === null || right === null) return Number(left === null) - Number(right === null);
      const order =
        typeof left === "string" ? left.localeCompare(String(right)) : left - Number(right);
      return isAscending ? order : -order;
    });
    const handleSort = (column: Column) => {
      const isNextAscending =
        column === sortColumn ? !isAscending : ["name", "born"].includes(column);
      updateSearchParams({ sort: column, order: isNextAscending ? "rising" : null });
    };
    return (
      <div className="scrollable">
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  key={column}
                  aria-sort={
                    column === sortColumn ? (isAscending ? "ascending" : "descending") : undefined
                  }
                >
                  <button type="button" onClick={() => handleSort(column)}>
                    {COLUMNS[column].label}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sortedArtists.map((artist) => (
              <tr key={artist.id}>
                <th scope="row">
                  <button
                    type="button"
                    aria-pressed={artist.id === selectedId}
                    onClick={() =>
                      updateSearchParams({ artist: artist.id === selectedId ? null : artist.id })
                    }
                  >
                    {artist.name}
                  </button>
                </th>
                {columns
                  .filter((column) => column !== "name")
                  .map((column) => (
                    <td key={column}>{artist[column]?.toFixed(COLUMNS[column].digits)}</td>
                  ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  },
);
