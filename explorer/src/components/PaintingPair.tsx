import { type MouseEvent, type ReactNode, useState } from "react";
import { Link } from "wouter";
import { formatPaintingLabel } from "../format";
import type { LargePaintingFragment, Region } from "../generated/graphql";
import { buildPaintingUrl } from "../url";
import { BoxOutline } from "./details/BoxOutline";
import { getAspectRatioStyle, PaintingCaption, PaintingImage } from "./PaintingImage";
import { getArrowKeyOffset } from "./shortcuts";

type Props = {
  left: LargePaintingFragment;
  right: LargePaintingFragment;
  /** The regions to outline in `left` and `right`. */
  boxes?: Region[];
  caption: ReactNode;
};

/** Renders two paintings side by side at equal height. */
export function PaintingPair({ left, right, boxes, caption }: Props) {
  return (
    <figure className="pair">
      {[left, right].map((painting, index) => (
        <div key={painting.id} style={getAspectRatioStyle(painting.medium)}>
          <ZoomableImage painting={painting} box={boxes?.[index]} />
          <Link href={buildPaintingUrl(painting.id)}>
            <PaintingCaption painting={painting} />
          </Link>
        </div>
      ))}
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Toggles zoom on click. While zoomed, the pointer or the arrow keys pan the image. */
function ZoomableImage({ painting, box }: { painting: LargePaintingFragment; box?: Region }) {
  const [zoomOrigin, setZoomOrigin] = useState<number[] | null>(null);
  const getPointerPosition = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };
  return (
    <button
      type="button"
      className="zoomable"
      aria-label={`Magnify ${formatPaintingLabel(painting)}`}
      aria-pressed={!!zoomOrigin}
      // A keyboard-triggered click has `detail` 0 and no pointer position.
      onClick={(event) =>
        setZoomOrigin(zoomOrigin ? null : event.detail ? getPointerPosition(event) : [0.5, 0.5])
      }
      onPointerMove={(event) => zoomOrigin && setZoomOrigin(getPointerPosition(event))}
      onKeyDown={(event) => {
        const offset = zoomOrigin && getArrowKeyOffset(event, 0.1);
        if (offset)
          setZoomOrigin(
            zoomOrigin.map((coordinate, axis) =>
              Math.min(1, Math.max(0, coordinate + (offset[axis] ?? 0))),
            ),
          );
      }}
    >
      <PaintingImage
        painting={painting}
        alt=""
        sizes={zoomOrigin ? "150vw" : "42vw"}
        style={
          zoomOrigin
            ? { transformOrigin: zoomOrigin.map((coordinate) => `${100 * coordinate}%`).join(" ") }
            : {}
        }
      />
      {box && !zoomOrigin && <BoxOutline box={box} />}
    </button>
  );
}
