import { useQuery } from "../api/queries";
import { formatTitle } from "../format";
import { graphql } from "../generated";
import type { PaintingSummaryFragment } from "../generated/graphql";
import { PaintingCaption, PaintingImage } from "./PaintingImage";
import { SearchPicker } from "./SearchPicker";

const PAINTING_SEARCH_QUERY = graphql(`
  query PaintingSearch($text: String!) {
    results: paintings(text: $text, first: 8) { nodes { ...PaintingSummary } }
  }
`);

const PAINTING_TITLE_QUERY = graphql(`
  query PaintingTitle($id: ID!) { painting(id: $id) { title } }
`);

type Props = { label: string; value?: string | null; onSelect: (id: string) => void };

export function PaintingPicker({ label, value, onSelect }: Props) {
  const selected = useQuery(PAINTING_TITLE_QUERY, value ? { id: value } : null).data?.painting;
  return (
    <SearchPicker<PaintingSummaryFragment>
      label={label}
      placeholder="A title or an artist"
      emptyMessage="No painting matches. Try fewer words."
      selectedText={selected ? formatTitle(selected) : undefined}
      operation={PAINTING_SEARCH_QUERY}
      renderItem={(painting) => (
        <span className="card">
          <span className="thumbnail">
            <PaintingImage painting={painting} sizes="64px" alt="" />
          </span>
          <PaintingCaption painting={painting} />
        </span>
      )}
      onSelect={onSelect}
    />
  );
}
