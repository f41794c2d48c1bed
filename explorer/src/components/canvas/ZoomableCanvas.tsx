import "./canvas.css";
import { type MouseEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { updateSearchParams, useSearchParams } from "../../url";
import { getArrowKeyOffset } from "../shortcuts";
import {
  Camera,
  type CameraPosition,
  type CanvasTheme,
  DEFAULT_POSITION,
  type Point,
  type Viewport,
} from "./camera";

type Props = {
  label: string;
  selectedId: string | null | undefined;
  /** Used unless the URL has a `view` parameter. */
  initialPosition?: CameraPosition;
  drawScene: (context: CanvasRenderingContext2D, viewport: Viewport, theme: CanvasTheme) => void;
  /** Returns the id of the item at `pixel`, if any. */
  hitTest: (pixel: Point, viewport: Viewport) => string | undefined;
  onSelect: (id: string | undefined) => void;
  onHover?: (id: string | undefined) => void;
  onViewportSettled?: (viewport: Viewport) => void;
  onSave?: (viewport: Viewport, theme: CanvasTheme) => void;
};

const SETTLE_DELAY_MS = 150;
const serializePosition = ({ x, y, k }: CameraPosition) =>
  `${x.toFixed(4)},${y.toFixed(4)},${k.toFixed(2)}`;

/** A canvas with mouse, touch and keyboard pan and zoom. Stores the camera position in the URL. */
export function ZoomableCanvas({ label, selectedId, onSave, ...props }: Props) {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const [camera, setCamera] = useState<Camera>();
  const [x, y = 0, k = 1] = useSearchParams().getNumbers("view", 3) ?? [];
  const initialPositionRef = useRef(
    x === undefined ? (props.initialPosition ?? DEFAULT_POSITION) : { x, y, k },
  );
  const frameIdRef = useRef(0);

  const renderFrame = useEffectEvent(() => {
    if (!canvasRef.current || !camera) return;
    const { viewport, theme } = camera;
    props.drawScene(resetCanvas(canvasRef.current, viewport, devicePixelRatio), viewport, theme);
  });
  const scheduleRender = useEffectEvent(() => {
    cancelAnimationFrame(frameIdRef.current);
    frameIdRef.current = requestAnimationFrame(renderFrame);
  });
  const handleSettled = useEffectEvent(({ position, viewport }: Camera) => {
    updateSearchParams({
      view:
        serializePosition(position) === serializePosition(DEFAULT_POSITION)
          ? null
          : serializePosition(position),
    });
    props.onViewportSettled?.(viewport);
  });

  useEffect(() => {
    if (!canvasRef.current) return;
    const camera = new Camera(canvasRef.current);
    let [position, settleTimer] = [initialPositionRef.current, 0];
    camera.zoom.on("zoom", () => {
      position = camera.position;
      scheduleRender();
      clearTimeout(settleTimer);
      settleTimer = setTimeout(() => handleSettled(camera), SETTLE_DELAY_MS);
    });
    const resizeObserver = new ResizeObserver(() => {
      camera.position = position;
    });
    resizeObserver.observe(canvasRef.current);
    const colourSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
    colourSchemeQuery.onchange = () => scheduleRender();
    setCamera(camera);
    return () => {
      clearTimeout(settleTimer);
      resizeObserver.disconnect();
      camera.zoom.on("zoom", null);
      colourSchemeQuery.onchange = null;
    };
  }, []);
  useEffect(() => scheduleRender());
  // On a narrow screen, the search box and the table that select an item are far from the canvas.
  useEffect(() => {
    if (selectedId) canvasRef.current?.scrollIntoView({ block: "nearest" });
  }, [selectedId]);

  const getIdAtPointer = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent) =>
    camera && props.hitTest({ x: offsetX, y: offsetY }, camera.viewport);

  return (
    <div className="zoomable-canvas">
      <canvas
        ref={canvasRef}
        role="img"
        tabIndex={0}
        aria-label={`${label} Arrow keys move it; plus and minus zoom.`}
        onClick={(event) => props.onSelect(getIdAtPointer(event))}
        onMouseMove={(event) => {
          const id = getIdAtPointer(event);
          event.currentTarget.style.cursor = id ? "pointer" : "";
          props.onHover?.(id);
        }}
        onMouseLeave={() => props.onHover?.(undefined)}
        onKeyDown={(event) => {
          const offset = getArrowKeyOffset(event, 80);
          if (offset) camera?.panBy(...offset);
          if (["+", "=", "-"].includes(event.key)) camera?.zoomBy(event.key === "-" ? 0.5 : 2);
        }}
      />
      <div className="buttons">
        <button type="button" aria-label="Zoom in" onClick={() => camera?.zoomBy(2)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => camera?.zoomBy(0.5)}>
          −
        </button>
        <button
          type="button"
          onClick={() => {
            if (camera) camera.position = DEFAULT_POSITION;
          }}
        >
          Fit
        </button>
        {onSave && (
          <button type="button" onClick={() => camera && onSave(camera.viewport, camera.theme)}>
            Save as image
          </button>
        )}
      </div>
    </div>
  );
}

/** Clears `canvas`, resizes it to `size` CSS pixels at `pixelRatio`, and returns its context. */
export function resetCanvas(
  canvas: HTMLCanvasElement,
  size: { width: number; height: number },
  pixelRatio: number,
) {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  canvas.width = size.width * pixelRatio;
  canvas.height = size.height * pixelRatio;
  context.scale(pixelRatio, pixelRatio);
  return context;
}
