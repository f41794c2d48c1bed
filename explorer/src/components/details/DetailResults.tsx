import { Link } from "wouter";
import type { PaginatedQueryState } from "../../api/queries";
import { formatMatch } from "../../format";
import { graphql } from "../../generated";
import type { DetailMatchPageFragment, DetailOrder } from "../../generated/graphql";
import { buildCompareUrl, type CompareSide, useSearchParams } from "../../url";
import { NextPageLoader } from "../Gallery";
import { QueryResult } from "../QueryResult";
import { Select } from "../Selectors";
import { DetailCard } from "./DetailCard";

graphql(`
  fragment DetailMatchPage on DetailMatchConnection {
    totalCount pageInfo { ...PageInfoFields }
    edges { score mirrored status box { ...BoxFields } crop { ...ImageFields } node { ...PaintingSummary } }
  }
`);

const MIRRORED_OPTIONS = { yes: "Include", no: "Leave out" };
const ORDER_OPTIONS: Record<DetailOrder, string> = { SCORE: "Best match", DATE: "By date" };

/** Returns the query variables that `DetailSearchControls` sets. */
export function useDetailSearchOptions() {
  const { getChoice } = useSearchParams();
  return {
    mirrored: getChoice("mirrored", MIRRORED_OPTIONS) === "yes",
    order: getChoice("order", ORDER_OPTIONS),
  };
}

export function DetailSearchControls() {
  const { mirrored, order } = useDetailSearchOptions();
  return (
    <>
      <Select
        name="mirrored"
        label="Mirrored"
        options={MIRRORED_OPTIONS}
        value={mirrored ? "yes" : "no"}
      />
      <Select name="order" label="Order" options={ORDER_OPTIONS} value={order} />
    </>
  );
}

type Props = { pages: PaginatedQueryState<DetailMatchPageFragment>; example: CompareSide };

/** Renders the matches of a search for the detail `example`. */
export function DetailResults({ pages, example }: Props) {
  return (
    <QueryResult query={pages}>
      {(data) => {
        const edges = data.flatMap((page) => page.edges);
        if (!edges.length)
          return (
            <p className="empty" role="status">
              No painting among these contains the detail. Draw another box, or widen the search.
            </p>
          );
        return (
          <>
            <ul className="detail-cards" aria-label="Matches" aria-busy={pages.isLoading}>
              {edges.map(({ node, box, crop, ...match }) => (
                <li key={node.id}>
                  <DetailCard painting={node} box={box} crops={[crop]}>
                    {formatMatch(match)} ·{" "}
                    <Link href={buildCompareUrl(example, { id: node.id, box }, match.mirrored)}>
                      Compare
                    </Link>
                  </DetailCard>
                </li>
              ))}
            </ul>
            <NextPageLoader pages={pages} />
          </>
        );
      }}
    </QueryResult>
  );
}
