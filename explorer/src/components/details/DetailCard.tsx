import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ImageFieldsFragment, PaintingSummaryFragment, Region } from "../../generated/graphql";
import { buildPaintingUrl } from "../../url";
import {
  getAspectRatioStyle,
  getImagePath,
  PaintingCaption,
  PaintingImage,
} from "../PaintingImage";
import { BoxOutline } from "./BoxOutline";

type Props = {
  painting: PaintingSummaryFragment;
  box: Region;
  /** Shown before the painting; the last one is the crop of `box`. */
  crops: ImageFieldsFragment[];
  children?: ReactNode;
};

/** Renders a detail beside the painting that contains it, and `children` as a footer. */
export function DetailCard({ painting, box, crops, children }: Props) {
  return (
    <div className="detail-card">
      <Link href={buildPaintingUrl(painting.id)}>
        <span className="images">
          {crops.map((crop) => (
            <img key={crop.url} className="crop" src={getImagePath(crop)} alt="" loading="lazy" />
          ))}
          <span className="context" style={getAspectRatioStyle(painting.medium)}>
            <PaintingImage painting={painting} sizes="200px" alt="" />
            <BoxOutline box={box} />
          </span>
        </span>
        <PaintingCaption painting={painting} />
      </Link>
      <small>{children}</small>
    </div>
  );
}
