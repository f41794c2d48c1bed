import { Link } from "wouter";
import { useEdition } from "../../api/edition";
import { usePaginatedQuery, useQuery } from "../../api/queries";
import { usePreview } from "../../api/uploads";
import { DetailButton, DetailPicker, useRegion } from "../../components/DetailPicker";
import {
  DetailResults,
  DetailSearchControls,
  useDetailSearchOptions,
} from "../../components/details/DetailResults";
import { Gallery } from "../../components/Gallery";
import { UploadOrigin } from "../../components/origin/OriginEstimate";
import { LensTabs, Tabs } from "../../components/Selectors";
import { useDebouncedValue } from "../../components/useDebouncedValue";
import { formatPaintingLabel } from "../../format";
import { graphql } from "../../generated";
import { buildPaintingUrl, useSearchParams } from "../../url";
import { Facets, useFilter } from "./Facets";

const IMAGE_SEARCH_QUERY = graphql(`
  query ImageSearch($picture: Upload!, $region: Region, $lens: String, $filter: PaintingFilter, $after: String) {
    searchByPicture(picture: $picture, region: $region, lens: $lens, filter: $filter, first: 60, after: $after) {
      ...MatchPage
    }
  }
`);

const DETAIL_SEARCH_QUERY = graphql(`
  query DetailSearch(
    $picture: Upload!, $region: Region, $mirrored: Boolean!, $order: DetailOrder!, $filter: PaintingFilter, $after: String
  ) {
    searchByDetail(
      picture: $picture, region: $region, mirrored: $mirrored, orderBy: $order, filter: $filter, first: 24, after: $after
    ) { ...DetailMatchPage }
  }
`);

const IMAGE_COPIES_QUERY = graphql(`
  query ImageCopies($picture: Upload!) { copiesOf(picture: $picture, first: 3) { nodes { ...PaintingSummary } } }
`);

const SEARCH_MODE_LABELS = { looks: "Similar paintings", detail: "Paintings that contain it" };
const WHOLE_IMAGE = { x: 0, y: 0, width: 1, height: 1 };

export function ImageResults({ image }: { image: File }) {
  const hasDetailIndex = useEdition().edition?.hasDetailIndex;
  const region = useRegion();
  const searchMode = useSearchParams().getChoice("by", SEARCH_MODE_LABELS);
  const isDetailSearch = hasDetailIndex && (region || searchMode === "detail");
  const preview = usePreview(image);
  const copiesQuery = useQuery(IMAGE_COPIES_QUERY, { picture: image });
  return (
    <>
      <section className="upload">
        <DetailPicker>
          {preview && <img src={preview.url} alt="Your upload" draggable={false} />}
        </DetailPicker>
        <div>
          <h2>Paintings like {image.name}</h2>
          {!copiesQuery.isLoading &&
            !copiesQuery.error &&
            copiesQuery.data?.copiesOf.nodes.map((painting) => (
              <p key={painting.id}>
                It may be a copy of{" "}
                <Link href={buildPaintingUrl(painting.id)}>{formatPaintingLabel(painting)}</Link>.
              </p>
            ))}
          <p className="muted">
            The server does not keep it. Drag a box over it to search by a part.
          </p>
          <DetailButton />
        </div>
        <UploadOrigin image={image} />
      </section>
      <div className="controls">
        {hasDetailIndex && !region && (
          <Tabs name="by" label="What to find" options={SEARCH_MODE_LABELS} value={searchMode} />
        )}
        {isDetailSearch ? <DetailSearchControls /> : <LensTabs />}
        <Facets />
      </div>
      {isDetailSearch ? <UploadDetailMatches image={image} /> : <SimilarPaintings image={image} />}
    </>
  );
}

function SimilarPaintings({ image }: { image: File }) {
  const lens = useSearchParams().getString("lens");
  const variables = { picture: image, lens, region: useRegion(), filter: useFilter() };
  const pages = usePaginatedQuery(IMAGE_SEARCH_QUERY, variables, (data) => data.searchByPicture);
  return (
    <Gallery pages={pages} emptyMessage="No painting passes these filters. Clear one of them." />
  );
}

function UploadDetailMatches({ image }: { image: File }) {
  const region = useDebouncedValue(useRegion());
  const uploadKey = useSearchParams().getString("picture");
  const variables = { picture: image, region, filter: useFilter(), ...useDetailSearchOptions() };
  const pages = usePaginatedQuery(DETAIL_SEARCH_QUERY, variables, (data) => data.searchByDetail);
  return <DetailResults pages={pages} example={{ uploadKey, box: region ?? WHOLE_IMAGE }} />;
}
