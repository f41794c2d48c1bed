import "./details.css";
import type { Region } from "../../generated/graphql";

/** Outlines `box` inside an SVG whose user units are fractions of an image. */
export function Outline({ box, opacity }: { box: Region; opacity?: number }) {
  return (
    <g className="outline" opacity={opacity}>
      <rect {...box} />
      <rect {...box} />
    </g>
  );
}

/** Outlines `box` on the image that fills the positioned parent element. */
export function BoxOutline({ box }: { box: Region }) {
  return (
    <svg className="box-outline" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <Outline box={box} />
    </svg>
  );
}
