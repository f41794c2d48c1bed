// Geometry of a comparison. All coordinates are fractions of an image's width and height.
import type { CameraPosition } from "../../components/canvas/camera";
import type { CorrespondenceFieldsFragment, Region } from "../../generated/graphql";

/** A correspondence, or a pair of boxes from the URL, which has no `score`, `kind` or `status`. */
export type Match = Partial<CorrespondenceFieldsFragment> &
  Pick<CorrespondenceFieldsFragment, "oneBox" | "otherBox" | "mirrored" | "transform">;

export const MAX_ZOOM = 16;
const MIN_SAME_BOX_IOU = 0.5;

/** Returns the matrix from the first image to the second: the identity if there is no `match`. */
export function getMatrix(match: Match | undefined) {
  const [a = 1, b = 0, c = 0, d = 0, e = 1, f = 0] = match?.transform ?? [];
  return new DOMMatrix([a, d, b, e, c, f]);
}

/** Limits the zoom, and moves the centre so that the image fills the view. */
export function clampView({ x, y, k }: CameraPosition): CameraPosition {
  const zoom = Math.min(MAX_ZOOM, Math.max(1, k));
  const clampCentre = (value: number) => Math.min(1 - 0.5 / zoom, Math.max(0.5 / zoom, value));
  return { x: clampCentre(x), y: clampCentre(y), k: zoom };
}

/** Returns the view of the other image that shows the same part as `view`, at the same size. */
export function mapView(view: CameraPosition, matrix: DOMMatrix) {
  if (view.k === 1) return view;
  const { x, y } = matrix.transformPoint(view);
  return clampView({ x, y, k: view.k / Math.hypot(matrix.c, matrix.d) });
}

export const fitViewToBox = ({ x, y, width, height }: Region) =>
  clampView({ x: x + width / 2, y: y + height / 2, k: 0.8 / Math.max(width, height) });

/** Puts the match of the boxes from the URL first, adding one if `matches` has none. */
export function prioritiseBoxes(
  matches: Match[],
  oneBox: Region,
  otherBox: Region,
  mirrored: boolean,
): Match[] {
  const scaleX = ((mirrored ? -1 : 1) * otherBox.width) / oneBox.width;
  const scaleY = otherBox.height / oneBox.height;
  const offsetX = otherBox.x + (mirrored ? otherBox.width : 0) - scaleX * oneBox.x;
  const transform = [scaleX, 0, offsetX, 0, scaleY, otherBox.y - scaleY * oneBox.y];
  const existing = matches.find(
    (match) =>
      Math.min(computeIou(match.oneBox, oneBox), computeIou(match.otherBox, otherBox)) >=
      MIN_SAME_BOX_IOU,
  );
  return [...new Set([existing ?? { oneBox, otherBox, mirrored, transform }, ...matches])];
}

function computeIou(a: Region, b: Region) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  const overlap = Math.max(0, width) * Math.max(0, height);
  return overlap / (a.width * a.height + b.width * b.height - overlap);
}
