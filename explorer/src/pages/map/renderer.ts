import type { CanvasTheme, Point, Viewport } from "../../components/canvas/camera";
import { isInViewport } from "./points";

/** `centre` differs from the painting's `position` if the thumbnail was moved to a free area. */
export type Thumbnail = { id: string; position: Point; centre: Point; image: HTMLImageElement };

export type Scene = {
  /** Grouped by colour, because setting `fillStyle` costs more than drawing a point. */
  pointsByColour: Map<string, Point[]>;
  visibleCount: number;
  thumbnails: Thumbnail[];
  thumbnailSize: number;
  selectedPosition: Point | undefined;
};

export function drawMap(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  theme: CanvasTheme,
  scene: Scene,
) {
  const pointSize = Math.min(6, Math.max(1, Math.round(260 / Math.sqrt(scene.visibleCount))));
  for (const [colour, points] of scene.pointsByColour) {
    context.fillStyle = colour;
    for (const point of points) {
      if (!isInViewport(point, viewport)) continue;
      context.fillRect(
        Math.round(viewport.toPixelX(point.x) - pointSize / 2),
        Math.round(viewport.toPixelY(point.y) - pointSize / 2),
        pointSize,
        pointSize,
      );
    }
  }
  context.strokeStyle = theme.textColour;
  context.lineWidth = 0.5;
  context.beginPath();
  for (const { position, centre } of scene.thumbnails) {
    context.moveTo(viewport.toPixelX(position.x), viewport.toPixelY(position.y));
    context.lineTo(viewport.toPixelX(centre.x), viewport.toPixelY(centre.y));
  }
  context.stroke();
  context.imageSmoothingQuality = "high";
  for (const thumbnail of scene.thumbnails) {
    if (thumbnail.image.naturalWidth)
      context.drawImage(
        thumbnail.image,
        ...getThumbnailBounds(thumbnail, viewport, scene.thumbnailSize),
      );
  }
  if (!scene.selectedPosition) return;
  context.beginPath();
  context.arc(
    viewport.toPixelX(scene.selectedPosition.x),
    viewport.toPixelY(scene.selectedPosition.y),
    0.75 * scene.thumbnailSize,
    0,
    2 * Math.PI,
  );
  for (const [colour, width] of [
    [theme.backgroundColour, 5],
    [theme.textColour, 2],
  ] as const) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }
}

/** Returns [left, top, width, height] in pixels, preserving the image's aspect ratio. */
function getThumbnailBounds(
  { centre, image }: Thumbnail,
  viewport: Viewport,
  thumbnailSize: number,
) {
  const scale = thumbnailSize / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
  return [
    viewport.toPixelX(centre.x) - width / 2,
    viewport.toPixelY(centre.y) - height / 2,
    width,
    height,
  ] as const;
}

export function containsPixel(
  thumbnail: Thumbnail,
  { x, y }: Point,
  viewport: Viewport,
  thumbnailSize: number,
) {
  const [left, top, width, height] = getThumbnailBounds(thumbnail, viewport, thumbnailSize);
  return x >= left && x <= left + width && y >= top && y <= top + height;
}
