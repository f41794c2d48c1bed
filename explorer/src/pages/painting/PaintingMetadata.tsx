import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";
import { DetailButton } from "../../components/DetailPicker";
import { ExternalLink } from "../../components/ExternalLink";
import { getImagePath } from "../../components/PaintingImage";
import { PageHeading } from "../../components/QueryResult";
import { formatMaker, formatTitle, formatYear } from "../../format";
import { graphql } from "../../generated";
import type { PaintingMetadataFragment } from "../../generated/graphql";
import { buildArtistUrl, buildUrl } from "../../url";

graphql(`
  fragment PaintingMetadata on Painting {
    ...LargePainting
    earliest latest yearsInferred style styleInferred collection accession page sameAs fileName corrected
    uri iiifManifest metadata { name value }
    full: image { ...ImageFields }
  }
`);

/** Renders the painting's title, makers and catalog metadata. */
export function PaintingMetadata({ painting }: { painting: PaintingMetadataFragment }) {
  const { style, collection, extraLarge, full } = painting;
  return (
    <>
      <PageHeading>{formatTitle(painting)}</PageHeading>
      <ul className="makers">
        {painting.makers.map((maker) => (
          <li key={formatMaker(maker)}>
            {maker.artist ? (
              <Link href={buildArtistUrl(maker.artist.id)}>{formatMaker(maker)}</Link>
            ) : (
              formatMaker(maker)
            )}
          </li>
        ))}
        {!painting.makers.length && <li>Unknown maker</li>}
      </ul>
      <MetadataList
        fields={[
          ["Date", formatDate(painting)],
          [
            "Style",
            style && (
              <>
                <Link href={buildUrl("/", { style })}>{style}</Link>
                {painting.styleInferred && <small> (its artist’s)</small>}
              </>
            ),
          ],
          [
            "Collection",
            collection && (
              <Link key="link" href={buildUrl("/", { collection })}>
                {collection}
              </Link>
            ),
          ],
          ["Number", painting.accession],
          ["Credit", extraLarge.credit],
          ["Rights", extraLarge.rights ?? "Not stated"],
          ["Record", painting.page],
          [
            "Picture",
            <a key="link" href={getImagePath(full)}>
              {full.width} × {full.height} pixels
            </a>,
          ],
          ["Corrected", painting.corrected.join(", ")],
        ]}
      />
      <div className="buttons">
        <DetailButton />
        <Link className="button" href={buildUrl("/compare", { one: painting.id })}>
          Compare
        </Link>
        <Link className="button" href={buildUrl("/map", { painting: painting.id })}>
          Find on the map
        </Link>
      </div>
      <details>
        <summary>More from its record</summary>
        <MetadataList
          fields={[
            ["Cite as", painting.uri],
            ["IIIF", painting.iiifManifest],
            ["Linked Art", `${painting.uri}?format=jsonld`],
            ["File", painting.fileName],
            ...painting.sameAs.map((uri): MetadataField => ["Same as", uri]),
            ...painting.metadata.map(({ name, value }): MetadataField => [name, value]),
          ]}
        />
      </details>
    </>
  );
}

function formatDate({ date, earliest, latest, yearsInferred }: PaintingMetadataFragment) {
  if (earliest === null) return date ?? "Undated";
  const years = [...new Set([earliest, latest ?? earliest])].map(formatYear).join("–");
  const activePeriod = latest === null ? `from ${years}` : years;
  return yearsInferred
    ? `${date ?? "Undated"}; its artist was active ${activePeriod}`
    : (date ?? years);
}

type MetadataField = [name: string, value: ReactNode];

function MetadataList({ fields }: { fields: MetadataField[] }) {
  const nonEmptyFields = fields.filter(([, value]) => value);
  return (
    <dl className="metadata-list">
      {nonEmptyFields.map(([name, value]) => (
        <Fragment key={`${name} ${value}`}>
          <dt>{name}</dt>
          <dd>{typeof value === "string" ? <ExternalLink text={value} /> : value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
