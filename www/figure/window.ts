// Zooming and panning over a square from 0 to 1, which a box shows a part of.
import type { Box } from "./pen";
import type { Scene } from "./scene";

/** The part that is in view: its corner and its size. */
export interface Window {
  x: number;
  y: number;
  size: number;
}

export const WHOLE: Window = { x: 0, y: 0, size: 1 };

/** `margin` is how far the window may go beyond the square. */
function kept({ x, y, size }: Window, margin: number): Window {
  const within = (at: number) => Math.max(-margin, Math.min(1 + margin - size, at));
  return margin === 0 && size >= 1 ? WHOLE : { x: within(x), y: within(y), size };
}

export interface Limits {
  /** The smallest window. */
  least: number;
  margin?: number;
}

/** Zooms about a point that is given as shares of the box. */
export function zoomed(
  { x, y, size }: Window,
  [across, down]: [number, number],
  factor: number,
  { least, margin = 0 }: Limits,
) {
  const next = Math.max(least, Math.min(1 + 2 * margin, size / factor));
  return kept({ x: x + across * (size - next), y: y + down * (size - next), size: next }, margin);
}

/** The gestures of a scene. Shift with an arrow key pans. */
export function steering(
  window: { value: Window; peek(): Window },
  box: Box,
  limits: Limits,
): Pick<Scene, "drag" | "zoom" | "key"> {
  function pan(dx: number, dy: number) {
    const { x, y, size } = window.peek();
    window.value = kept({ x: x - (size * dx) / box.width, y: y - (size * dy) / box.height, size }, limits.margin ?? 0);
  }
  return {
    drag: (_x, _y, dx, dy) => pan(dx, dy),
    zoom(x, y, factor) {
      window.value = zoomed(window.peek(), [(x - box.left) / box.width, (y - box.top) / box.height], factor, limits);
    },
    key({ key, shiftKey }) {
      const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
      if (shiftKey && way) pan((way[0]! * box.width) / 4, (way[1]! * box.height) / 4);
      return shiftKey && way !== undefined;
    },
  };
}
