import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { formatPercent } from "../format";
import type { Region } from "../generated/graphql";
import { serializeRegion, updateSearchParams, useSearchParams } from "../url";
import { getArrowKeyOffset } from "./shortcuts";

type Point = readonly [x: number, y: number];

const MIN_REGION_SIZE = 0.04;
const KEYBOARD_STEP = 0.05;
const clamp = (value: number, min = 0, max = 1) => Math.min(max, Math.max(min, value));

export const useRegion = () => useSearchParams().getRegion("detail");

const setRegion = (region: Region | null) =>
  updateSearchParams({ detail: region && serializeRegion(region) });

/** Selects a region of the child image by dragging; arrow keys then move or resize it. */
export function DetailPicker({ children }: { children: ReactNode }) {
  const region = useRegion();
  const [drag, setDrag] = useState<{ from: Point; to: Point } | null>(null);
  const box = drag ? createRegion(drag.from, drag.to) : region;

  function handlePointerDown(event: PointerEvent) {
    // Touch input scrolls the page until a region is active.
    if (event.button || (event.pointerType === "touch" && !region)) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ from: getPointerPosition(event), to: getPointerPosition(event) });
  }

  function handlePointerUp() {
    if (drag && box && Math.min(box.width, box.height) >= MIN_REGION_SIZE) setRegion(box);
    setDrag(null);
  }

  return (
    <div
      className="detail-picker"
      data-active={!!region}
      onPointerDown={handlePointerDown}
      onPointerMove={(event) => drag && setDrag({ ...drag, to: getPointerPosition(event) })}
      onPointerUp={handlePointerUp}
      onPointerCancel={() => setDrag(null)}
    >
      {children}
      {box && (
        <button
          type="button"
          aria-label={`The detail, ${formatPercent(box.x)} across and ${formatPercent(box.y)} down. Arrow keys move it, and with Shift resize it.`}
          style={{
            left: `${100 * box.x}%`,
            top: `${100 * box.y}%`,
            width: `${100 * box.width}%`,
            height: `${100 * box.height}%`,
          }}
          onKeyDown={(event) => adjustRegionByKey(box, event)}
        />
      )}
    </div>
  );
}

export function DetailButton() {
  const region = useRegion();
  const defaultRegion = { x: 0.3, y: 0.3, width: 0.4, height: 0.4 };
  return (
    <button type="button" onClick={() => setRegion(region ? null : defaultRegion)}>
      {region ? "Use the whole picture" : "Search by a detail"}
    </button>
  );
}

function getPointerPosition({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return [clamp((clientX - left) / width), clamp((clientY - top) / height)];
}

function createRegion([x0, y0]: Point, [x1, y1]: Point): Region {
  const [x, y] = [Math.min(x0, x1), Math.min(y0, y1)];
  return { x, y, width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) };
}

function adjustRegionByKey({ x, y, width, height }: Region, event: KeyboardEvent) {
  const offset = getArrowKeyOffset(event, KEYBOARD_STEP);
  if (!offset) return;
  const [dx, dy] = offset;
  setRegion(
    event.shiftKey
      ? {
          x,
          y,
          width: clamp(width + dx, KEYBOARD_STEP, 1 - x),
          height: clamp(height + dy, KEYBOARD_STEP, 1 - y),
        }
      : { x: clamp(x + dx, 0, 1 - width), y: clamp(y + dy, 0, 1 - height), width, height },
  );
}
