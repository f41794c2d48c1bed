import { Link } from "wouter";
import { usePaginatedQuery } from "../../api/queries";
import { DetailCard } from "../../components/details/DetailCard";
import { ErrorMessage } from "../../components/QueryResult";
import { formatCount, formatMatch } from "../../format";
import { graphql } from "../../generated";
import { buildCompareUrl, buildUrl } from "../../url";

const SHARED_DETAILS_QUERY = graphql(`
  query SharedDetails($id: ID!, $after: String) {
    painting(id: $id) {
      sharedDetails(first: 6, after: $after) {
        totalCount pageInfo { ...PageInfoFields }
        edges {
          id score mirrored status motifId node { ...PaintingSummary }
          ownBox { ...BoxFields } ownCrop { ...ImageFields } box { ...BoxFields } crop { ...ImageFields }
        }
      }
    }
  }
`);

/** Lists the details that discovery found in both the painting `id` and another. */
export function SharedDetails({ id }: { id: string }) {
  const pages = usePaginatedQuery(
    SHARED_DETAILS_QUERY,
    { id },
    (data) => data.painting?.sharedDetails,
  );
  const error = pages.error ?? pages.loadMoreError;
  const totalCount = pages.data?.[0]?.totalCount;
  if (!totalCount) return error && <ErrorMessage error={error} />;
  return (
    <section className="shared-details" aria-label="Shared details">
      <div className="controls">
        <h2>{formatCount(totalCount, "shared detail")}</h2>
        <small>Each shows the detail here, then in the other painting.</small>
      </div>
      <ul className="detail-cards">
        {pages.data
          ?.flatMap((page) => page.edges)
          .map(({ node, ownBox, box, ...detail }) => (
            <li key={detail.id}>
              <DetailCard painting={node} box={box} crops={[detail.ownCrop, detail.crop]}>
                {formatMatch(detail)} ·{" "}
                <Link
                  href={buildCompareUrl({ id, box: ownBox }, { id: node.id, box }, detail.mirrored)}
                >
                  Compare
                </Link>
                {detail.motifId && (
                  <>
                    {" · "}
                    <Link href={buildUrl("/motifs", { motif: detail.motifId })}>Its motif</Link>
                  </>
                )}
              </DetailCard>
            </li>
          ))}
      </ul>
      {error && <ErrorMessage error={error} />}
      {pages.loadMore && (
        <button className="load-more" type="button" onClick={pages.loadMore}>
          Show more shared details
        </button>
      )}
    </section>
  );
}
