import type { CanvasTheme, Viewport } from "../../components/canvas/camera";
import type { Palette } from "../../components/canvas/palette";
import { resetCanvas } from "../../components/canvas/ZoomableCanvas";
import { drawNetwork, type Scene } from "./renderer";

const EXPORT_PIXEL_RATIO = 3;
const LINE_HEIGHT = 20;
/** The approximate width of a character. Text that exceeds its estimate is condensed. */
const CHARACTER_WIDTH = 6.2;

/** Downloads the viewport as a print-resolution PNG, with the legend and `caption` below it. */
export function exportImage(
  scene: Scene,
  viewport: Viewport,
  theme: CanvasTheme,
  palette: Palette,
  caption: string,
) {
  const canvas = document.createElement("canvas");
  const textWidth = viewport.width - 2 * LINE_HEIGHT;
  const maxNameLength = Math.max(0, ...palette.legend.map(([name]) => name.length));
  const columnWidth = Math.min(textWidth, 32 + CHARACTER_WIDTH * maxNameLength);
  const columnCount = Math.floor(textWidth / columnWidth);
  const lineLength = Math.floor(textWidth / CHARACTER_WIDTH);
  const captionLines = caption.match(new RegExp(`\\S.{0,${lineLength}}(?= |$)`, "g")) ?? [];
  const legendLine = 1 + captionLines.length;
  const footerHeight = LINE_HEIGHT * (legendLine + Math.ceil(palette.legend.length / columnCount));
  const context = resetCanvas(
    canvas,
    { width: viewport.width, height: viewport.height + footerHeight },
    EXPORT_PIXEL_RATIO,
  );
  context.fillStyle = theme.backgroundColour;
  context.fillRect(0, 0, viewport.width, viewport.height);
  drawNetwork(context, viewport, theme, scene);

  context.translate(0, viewport.height);
  context.fillStyle = theme.backgroundColour;
  context.fillRect(0, 0, viewport.width, footerHeight);
  context.textAlign = "left";
  palette.legend.forEach(([name, colour], index) => {
    const [x, y] = [
      LINE_HEIGHT + columnWidth * (index % columnCount),
      LINE_HEIGHT * (legendLine + Math.floor(index / columnCount)),
    ];
    context.fillStyle = colour;
    context.fillRect(x, y - 10, 10, 10);
    context.fillStyle = theme.textColour;
    context.fillText(name, x + 16, y, columnWidth - 24);
  });
  context.fillStyle = theme.textColour;
  for (const [index, line] of captionLines.entries())
    context.fillText(line, LINE_HEIGHT, LINE_HEIGHT * (index + 1), textWidth);
  Object.assign(document.createElement("a"), {
    href: canvas.toDataURL(),
    download: "network.png",
  }).click();
}
