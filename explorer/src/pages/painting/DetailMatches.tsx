import { usePaginatedQuery } from "../../api/queries";
import {
  DetailResults,
  DetailSearchControls,
  useDetailSearchOptions,
} from "../../components/details/DetailResults";
import { Select } from "../../components/Selectors";
import { useDebouncedValue } from "../../components/useDebouncedValue";
import { graphql } from "../../generated";
import type { Region } from "../../generated/graphql";
import { SCOPE_LABELS, useScope } from "./scope";

const DETAIL_MATCHES_QUERY = graphql(`
  query DetailMatches(
    $id: ID!, $region: Region!, $mirrored: Boolean!, $order: DetailOrder!, $after: String
    $sameArtist: Boolean! = false, $earlier: Boolean! = false, $later: Boolean! = false
    $influencersWithin: Int
  ) {
    painting(id: $id) {
      detailMatches(
        region: $region, mirrored: $mirrored, orderBy: $order, first: 24, after: $after
        sameArtist: $sameArtist, earlier: $earlier, later: $later, influencersWithin: $influencersWithin
      ) { ...DetailMatchPage }
    }
  }
`);

/** Searches the detail index for `region` of the painting `id`. */
export function DetailMatches({ id, ...props }: { id: string; region: Region }) {
  // Each arrow key press moves the box, and each search takes about a second of server time.
  const region = useDebouncedValue(props.region);
  // Painters often repeat their own figures, so their other works are included by default.
  const { scope, scopeVariables } = useScope("all");
  const pages = usePaginatedQuery(
    DETAIL_MATCHES_QUERY,
    { id, region, ...useDetailSearchOptions(), ...scopeVariables },
    (data) => data.painting?.detailMatches,
  );
  return (
    <section>
      <div className="controls">
        <h2>The detail in other paintings</h2>
        <Select name="among" label="Among" options={SCOPE_LABELS} value={scope} />
        <DetailSearchControls />
      </div>
      <DetailResults pages={pages} example={{ id, box: region }} />
    </section>
  );
}
