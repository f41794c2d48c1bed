import { Link } from "wouter";
import "./text-results.css";
import { usePaginatedQuery, useQuery } from "../../api/queries";
import { ArtistCard } from "../../components/ArtistCard";
import { Gallery, GalleryGrid } from "../../components/Gallery";
import { Select, Tabs } from "../../components/Selectors";
import { graphql } from "../../generated";
import type { PaintingOrder } from "../../generated/graphql";
import { buildUrl, useSearchParams } from "../../url";
import { Facets, useFilter } from "./Facets";

const SEARCH_SUMMARY_QUERY = graphql(`
  query SearchSummary($text: String!, $filter: PaintingFilter) {
    artists(text: $text, first: 8) { nodes { ...ArtistCard } }
    paintings(text: $text, filter: $filter, first: 8) {
      ...PaintingPage
      interpretation { didYouMean hasWholeWordMatch }
    }
  }
`);

const KEYWORD_SEARCH_QUERY = graphql(`
  query KeywordSearch($text: String, $filter: PaintingFilter, $order: PaintingOrder!, $after: String) {
    paintings(text: $text, filter: $filter, orderBy: $order, first: 40, after: $after) { ...PaintingPage }
  }
`);

const DESCRIPTION_SEARCH_QUERY = graphql(`
  query DescriptionSearch($text: String!, $filter: PaintingFilter, $after: String) {
    searchByText(text: $text, filter: $filter, first: 40, after: $after) { ...MatchPage }
  }
`);

const ORDER_LABELS = { ID: "Shuffled", DATE: "By date", TITLE: "By title" };
const RELEVANCE_ORDER_LABELS = { RELEVANCE: "Best match", DATE: "By date", TITLE: "By title" };

/**
 * Unless the URL sets `by`, a text without a whole-word match is searched as a description, and
 * its closest keyword matches are shown above those results.
 */
export function TextResults({ text }: { text: string | null }) {
  const parameters = useSearchParams();
  const orderLabels: Record<string, string> = text ? RELEVANCE_ORDER_LABELS : ORDER_LABELS;
  const order = parameters.getChoice("order", orderLabels) as PaintingOrder;
  const filter = useFilter();
  const summaryQuery = useQuery(SEARCH_SUMMARY_QUERY, text ? { text, filter } : null);
  const matches = summaryQuery.data?.paintings;
  const matchCount = matches?.totalCount;
  const didYouMean = matches?.interpretation?.didYouMean;
  const selectedMode = parameters.getString("by");
  const searchMode =
    selectedMode ?? (matches?.interpretation?.hasWholeWordMatch === false ? "looks" : "words");
  const description = searchMode === "looks" ? text : null;
  const searchModeLabels = {
    words: `In the records${matchCount === undefined ? "" : ` (${matchCount.toLocaleString("en")})`}`,
    looks: "In the pictures",
  };
  return (
    <>
      {didYouMean && (
        <p className="spelling">
          Did you mean{" "}
          <Link href={buildUrl("/", { q: didYouMean, by: null }, location.search)}>
            {didYouMean}
          </Link>
          ?
        </p>
      )}
      {!!summaryQuery.data?.artists.nodes.length && (
        <ul className="cards" aria-label="Artists">
          {summaryQuery.data.artists.nodes.map((artist) => (
            <li key={artist.id}>
              <ArtistCard artist={artist} />
            </li>
          ))}
        </ul>
      )}
      <div className="controls">
        {text && (
          <Tabs name="by" label="Where to look" options={searchModeLabels} value={searchMode} />
        )}
        {description ? <Facets /> : <Facets text={text} hasCounts />}
        {!description && <Select name="order" label="Order" options={orderLabels} value={order} />}
      </div>
      {description && !selectedMode && !!matches?.edges.length && (
        <>
          <section className="close-matches" aria-label="Close matches in the records">
            <h2>Close matches in the records</h2>
            <GalleryGrid edges={matches.edges} />
            {matches.pageInfo.hasNextPage && (
              <Link href={buildUrl("/", { by: "words" }, location.search)}>
                Show all {matches.totalCount.toLocaleString("en")}
              </Link>
            )}
          </section>
          <h2>Pictures that look like “{description}”</h2>
        </>
      )}
      {description ? (
        <DescriptionResults text={description} />
      ) : (
        <KeywordResults text={text} order={order} />
      )}
    </>
  );
}

function KeywordResults({ text, order }: { text: string | null; order: PaintingOrder }) {
  const pages = usePaginatedQuery(
    KEYWORD_SEARCH_QUERY,
    { text, order, filter: useFilter() },
    (data) => data.paintings,
  );
  return (
    <Gallery
      pages={pages}
      emptyMessage="No record matches. Try fewer words, or clear the filters."
    />
  );
}

function DescriptionResults({ text }: { text: string }) {
  const pages = usePaginatedQuery(
    DESCRIPTION_SEARCH_QUERY,
    { text, filter: useFilter() },
    (data) => data.searchByText,
  );
  return (
    <Gallery pages={pages} emptyMessage="No painting passes these filters. Clear one of them." />
  );
}
