import "./painting.css";
import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { useQuery } from "../../api/queries";
import { DetailPicker, useRegion } from "../../components/DetailPicker";
import { BorrowingList } from "../../components/details/BorrowingList";
import { PaintingOrigin } from "../../components/origin/OriginEstimate";
import { getAspectRatioStyle, PaintingImage } from "../../components/PaintingImage";
import { PageMessage, QueryResult } from "../../components/QueryResult";
import { formatPaintingLabel } from "../../format";
import { graphql } from "../../generated";
import { buildUrl } from "../../url";
import { CorrectionForm } from "./CorrectionForm";
import { DetailMatches } from "./DetailMatches";
import { PaintingMetadata } from "./PaintingMetadata";
import { RelatedPaintings } from "./RelatedPaintings";
import { SharedDetails } from "./SharedDetails";

const PAINTING_QUERY = graphql(`
  query Painting($id: ID!) { painting(id: $id) { ...PaintingMetadata artist { id } borrowings { ...BorrowingSummary } } }
`);

export function PaintingPage({ id }: { id: string }) {
  const { canReview, edition } = useEdition();
  const region = useRegion();
  return (
    <QueryResult query={useQuery(PAINTING_QUERY, { id })}>
      {({ painting }) =>
        painting ? (
          <>
            <article className="painting">
              <div className="image-backdrop" style={getAspectRatioStyle(painting.medium)}>
                <DetailPicker>
                  <PaintingImage
                    painting={painting}
                    alt={formatPaintingLabel(painting)}
                    sizes="(width < 44rem) 100vw, 60vw"
                    loading="eager"
                  />
                </DetailPicker>
              </div>
              <div className="metadata">
                <PaintingMetadata painting={painting} />
                <PaintingOrigin id={painting.id} hasArtist={painting.artist !== null} />
                <BorrowingList id={painting.id} borrowings={painting.borrowings} />
                <p className="muted">
                  Trace a lineage{" "}
                  <Link href={buildUrl("/lineage", { to: painting.id })}>to this work</Link> or{" "}
                  <Link href={buildUrl("/lineage", { from: painting.id })}>from it</Link>.
                </p>
                {canReview && <CorrectionForm painting={painting} />}
              </div>
            </article>
            {edition?.hasDetailIndex && !region && <SharedDetails id={painting.id} />}
            {edition?.hasDetailIndex && region ? (
              <DetailMatches id={painting.id} region={region} />
            ) : (
              <RelatedPaintings id={painting.id} artistId={painting.artist?.id} />
            )}
          </>
        ) : (
          <PageMessage title="No such painting">
            It has been hidden or removed, or the address is wrong.{" "}
            <Link href="/">Search the collection</Link>.
          </PageMessage>
        )
      }
    </QueryResult>
  );
}
