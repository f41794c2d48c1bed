import type { ComponentProps, CSSProperties } from "react";
import { Link } from "wouter";
import { formatMakers, formatTitle, joinWithDots } from "../format";
import type {
  ImageFieldsFragment,
  LargePaintingFragment,
  PaintingSummaryFragment,
} from "../generated/graphql";
import { buildPaintingUrl } from "../url";

/** Returns the same-origin path of `url`, even if the server has a different public URL. */
export const getImagePath = ({ url }: { url: string }) =>
  url.slice(Math.max(url.lastIndexOf("/images/"), url.lastIndexOf("/iiif/paintings/")));

/** Returns a style that sets the CSS variable `--ratio` to the image's aspect ratio. */
export const getAspectRatioStyle = ({ width, height }: ImageFieldsFragment) =>
  ({ "--ratio": width / height }) as CSSProperties;

type Props = {
  painting: PaintingSummaryFragment | LargePaintingFragment;
  sizes: string;
  alt: string;
};

/** Renders a responsive image: the browser selects the smallest variant sufficient for `sizes`. */
export function PaintingImage({ painting, alt, ...rest }: Props & ComponentProps<"img">) {
  const variants = [
    painting.small,
    painting.medium,
    ...("large" in painting ? [painting.large, painting.extraLarge] : []),
  ];
  const srcSet = new Set(variants.map((image) => `${getImagePath(image)} ${image.width}w`));
  const { width, height } = painting.medium;
  return (
    <img
      loading="lazy"
      {...rest}
      alt={alt}
      width={width}
      height={height}
      srcSet={[...srcSet].join()}
      draggable={false}
    />
  );
}

export function PaintingCaption({ painting }: { painting: PaintingSummaryFragment }) {
  return (
    <span className="caption">
      <cite>{formatTitle(painting)}</cite>{" "}
      <small>{joinWithDots(formatMakers(painting), painting.date)}</small>
    </span>
  );
}

export function PaintingLink({ painting, sizes }: Omit<Props, "alt">) {
  return (
    <Link className="painting-link" href={buildPaintingUrl(painting.id)}>
      <PaintingImage painting={painting} sizes={sizes} alt="" />
      <PaintingCaption painting={painting} />
    </Link>
  );
}
