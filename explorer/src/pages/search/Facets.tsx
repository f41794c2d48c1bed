import { useQuery } from "../../api/queries";
import { Select } from "../../components/Selectors";
import { formatYear } from "../../format";
import { graphql } from "../../generated";
import type { FacetFragment, PaintingFilter } from "../../generated/graphql";
import { updateSearchParams, useSearchParams } from "../../url";

graphql(`
  fragment Facet on Facet { value label count }
`);

const FACETS_QUERY = graphql(`
  query Facets($text: String, $filter: PaintingFilter) {
    paintings(first: 1, text: $text, filter: $filter) {
      facets {
        styles(first: 200) { ...Facet }
        artists(first: 500) { ...Facet }
        collections { ...Facet }
        centuries { fromYear toYear count }
      }
    }
  }
`);

const FACET_LABELS = {
  style: "Style",
  artist: "Artist",
  century: "Century",
  collection: "Collection",
};

export function useFilter(): PaintingFilter {
  const { getString, getInteger } = useSearchParams();
  const toList = (value: string | null) => (value ? [value] : null);
  const century = getInteger("century");
  return {
    styles: toList(getString("style")),
    artists: toList(getString("artist")),
    collections: toList(getString("collection")),
    fromYear: century,
    toYear: century === null ? null : century + 99,
  };
}

/** Renders the facet filters. Counts are of paintings matching `text`; vector search has none. */
export function Facets({ text, hasCounts }: { text?: string | null; hasCounts?: boolean }) {
  const parameters = useSearchParams();
  const filter = useFilter();
  const facets = useQuery(FACETS_QUERY, { text, filter }).data?.paintings.facets;
  const centuries = [...(facets?.centuries ?? [])];
  const selectedCentury = filter.fromYear;
  if (selectedCentury != null && !centuries.some(({ fromYear }) => fromYear === selectedCentury)) {
    centuries.push({ fromYear: selectedCentury, toYear: selectedCentury + 99, count: 0 });
  }
  const values: Record<string, FacetFragment[] | undefined> = {
    style: facets?.styles,
    artist: facets?.artists.toSorted((a, b) => a.label.localeCompare(b.label)),
    collection: facets?.collections,
    century: centuries.map(({ fromYear, toYear, count }) => ({
      value: String(fromYear),
      label: `${formatYear(fromYear)}–${formatYear(toYear)}`,
      count,
    })),
  };
  const names = Object.keys(FACET_LABELS);
  return (
    <>
      {Object.entries(FACET_LABELS).map(([name, label]) => {
        const selectedValue = parameters.getString(name) ?? "";
        if (!selectedValue && !values[name]?.length) return null;
        const options = new Map([["", "Any"]]);
        for (const { value, label, count } of values[name] ?? []) {
          options.set(value, hasCounts ? `${label} (${count.toLocaleString("en")})` : label);
        }
        // The server lists a selected artist with no match. Until it answers, there is only the id.
        if (!options.has(selectedValue)) {
          options.set(selectedValue, name === "artist" ? "…" : selectedValue);
        }
        return (
          <Select key={name} name={name} label={label} options={options} value={selectedValue} />
        );
      })}
      {names.some(parameters.getString) && (
        <button
          type="button"
          onClick={() => updateSearchParams(Object.fromEntries(names.map((name) => [name, null])))}
        >
          Clear filters
        </button>
      )}
    </>
  );
}
