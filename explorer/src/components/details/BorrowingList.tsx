import { Link } from "wouter";
import { formatPaintingLabel } from "../../format";
import { graphql } from "../../generated";
import type { BorrowingSummaryFragment } from "../../generated/graphql";
import { buildCompareUrl } from "../../url";
import { ExternalLink } from "../ExternalLink";

graphql(`
  fragment BorrowingSummary on Borrowing {
    citation painting { ...PaintingSummary } source { ...PaintingSummary }
  }
`);

/** Lists the borrowings that reviewers recorded, as seen from the painting `id`. */
export function BorrowingList({
  id,
  borrowings,
}: {
  id: string;
  borrowings: BorrowingSummaryFragment[];
}) {
  return borrowings.map(({ painting, source, citation }) => (
    <p key={`${painting.id} ${source.id} ${citation}`} className="caveat">
      {painting.id === id ? "Borrows from" : "A source for"}{" "}
      <Link href={buildCompareUrl(source, painting)}>
        {formatPaintingLabel(painting.id === id ? source : painting)}
      </Link>{" "}
      (<ExternalLink text={citation} />)
    </p>
  ));
}
