import { type KeyboardEvent as ReactKeyboardEvent, useEffect } from "react";

const ARROW_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Returns [dx, dy] for an arrow key and prevents page scrolling; returns null for other keys. */
export function getArrowKeyOffset(event: ReactKeyboardEvent, stepSize: number) {
  const direction = ARROW_DIRECTIONS[event.key];
  if (!direction) return null;
  event.preventDefault();
  return [direction[0] * stepSize, direction[1] * stepSize] as const;
}

/** Calls `action` when `key` is pressed without Ctrl, Meta or Alt, outside form controls. */
export function useShortcut(key: string | undefined, action: () => void) {
  useEffect(() => {
    function handleKeyDown(event: KeyboardEvent) {
      const isTyping = (event.target as Element).matches("input, select, textarea");
      if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() !== key) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  });
}
