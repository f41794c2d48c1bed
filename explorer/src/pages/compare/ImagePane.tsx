import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { CameraPosition } from "../../components/canvas/camera";
import { getArrowKeyOffset } from "../../components/shortcuts";
import { clampView, MAX_ZOOM } from "./alignment";

type Props = {
  label: string;
  view: CameraPosition;
  onViewChange: (view: CameraPosition) => void;
  /** SVG content, in fractions of the image. */
  children: ReactNode;
};

/** Shows the part of `children` that `view` selects, with mouse, touch and keyboard zoom. */
export function ImagePane({ label, view, onViewChange, children }: Props) {
  const paneRef = useRef<HTMLDivElement>(null);
  const { x, y, k } = view;
  const handleZoom = useEffectEvent(
    (pane: Element, { transform }: D3ZoomEvent<Element, unknown>) => {
      const { clientWidth: width, clientHeight: height } = pane;
      const [centreX, centreY] = transform.invert([width / 2, height / 2]);
      onViewChange(clampView({ x: centreX / width, y: centreY / height, k: transform.k }));
    },
  );

  useEffect(() => {
    const pane = paneRef.current;
    if (!pane) return;
    const behaviour = zoom<HTMLDivElement, unknown>()
      .scaleExtent([1, MAX_ZOOM])
      .duration(0)
      // One finger scrolls the page until the image is zoomed.
      .filter(
        (event) => !event.button && (event.touches?.length !== 1 || zoomTransform(pane).k > 1),
      )
      .on("zoom", (event) => handleZoom(pane, event));
    select(pane).call(behaviour);
    return () => void select(pane).on(".zoom", null);
  }, []);
  // d3 starts each gesture from `__zoom`. Setting it directly dispatches no zoom event.
  useEffect(() => {
    const pane = paneRef.current;
    if (!pane) return;
    const transform = zoomIdentity.translate(
      pane.clientWidth * (0.5 - k * x),
      pane.clientHeight * (0.5 - k * y),
    );
    select(pane).property("__zoom", transform.scale(k));
  });

  function handleKeyDown(event: KeyboardEvent) {
    const offset = getArrowKeyOffset(event, 0.2 / k);
    if (offset) onViewChange(clampView({ x: x + offset[0], y: y + offset[1], k }));
    if (["+", "=", "-"].includes(event.key))
      onViewChange(clampView({ x, y, k: event.key === "-" ? k / 2 : k * 2 }));
  }

  return (
    <div ref={paneRef} className="image-pane">
      <svg
        role="img"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys pan and zoom it, as on the map
        tabIndex={0}
        aria-label={`${label}. Arrow keys move it; plus and minus zoom.`}
        viewBox={[x - 0.5 / k, y - 0.5 / k, 1 / k, 1 / k].join(" ")}
        preserveAspectRatio="none"
        onKeyDown={handleKeyDown}
      >
        {children}
      </svg>
    </div>
  );
}
