import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";

export type Point = { x: number; y: number };
/** The world coordinates of the canvas centre, and the zoom factor `k`. */
export type CameraPosition = Point & { k: number };

/** Converts world coordinates, in the range 0 to 1, to canvas pixels. */
export type Viewport = {
  width: number;
  height: number;
  k: number;
  toPixelX: (x: number) => number;
  toPixelY: (y: number) => number;
};

/** The colours and font from the style sheet, which a canvas context does not inherit. */
export type CanvasTheme = { textColour: string; backgroundColour: string; font: string };

export const DEFAULT_POSITION: CameraPosition = { x: 0.5, y: 0.5, k: 1 };
/** Reserves space for the buttons at the top and the axis at the bottom. */
const VERTICAL_MARGIN_PX = 48;

/** Converts a canvas `pixel` to world coordinates. */
export const pixelToWorld = (pixel: Point, { toPixelX, toPixelY }: Viewport): Point => ({
  x: (pixel.x - toPixelX(0)) / (toPixelX(1) - toPixelX(0)),
  y: (pixel.y - toPixelY(0)) / (toPixelY(1) - toPixelY(0)),
});

/** Holds the pan and zoom state of a canvas, using d3-zoom. */
export class Camera {
  readonly zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.7, 400]);
  private readonly selection;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.selection = select<HTMLCanvasElement, unknown>(canvas).call(this.zoom);
  }

  get viewport(): Viewport {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { k, x, y } = zoomTransform(this.canvas);
    const [contentWidth, contentHeight] = this.contentSize;
    return {
      width,
      height,
      k,
      toPixelX: (worldX) => x + k * (width / 2 + (worldX - 0.5) * contentWidth),
      toPixelY: (worldY) => y + k * (height / 2 + (worldY - 0.5) * contentHeight),
    };
  }

  get theme(): CanvasTheme {
    const { color, backgroundColor, fontFamily } = getComputedStyle(this.canvas);
    return { textColour: color, backgroundColour: backgroundColor, font: `12px ${fontFamily}` };
  }

  get position(): CameraPosition {
    const { viewport } = this;
    return {
      ...pixelToWorld({ x: viewport.width / 2, y: viewport.height / 2 }, viewport),
      k: viewport.k,
    };
  }

  set position({ x, y, k }: CameraPosition) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [contentWidth, contentHeight] = this.contentSize;
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(Math.max(k, 0.7))
      .translate(-width / 2 - (x - 0.5) * contentWidth, -height / 2 - (y - 0.5) * contentHeight);
    this.selection.call(this.zoom.transform, transform);
  }

  zoomBy(factor: number) {
    this.selection.call(this.zoom.scaleBy, factor);
  }

  panBy(dx: number, dy: number) {
    const { k } = this.viewport;
    this.selection.call(this.zoom.translateBy, -dx / k, -dy / k);
  }

  private get contentSize() {
    return [
      0.9 * this.canvas.clientWidth,
      this.canvas.clientHeight - 2 * VERTICAL_MARGIN_PX,
    ] as const;
  }
}
