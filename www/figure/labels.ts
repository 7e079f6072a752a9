// Names beside points, as many as fit without covering each other.
import { palette } from "./colours";
import { textWidth } from "./pen";
import type { Pen } from "./pen";
import type { Room } from "./scene";

export interface Label {
  text: string;
  x: number;
  y: number;
  /** How far from the point it stands. */
  clear: number;
  bold?: boolean;
}

/** The middle of a text, and half its width. */
export type Taken = [x: number, y: number, half: number];

/** Earlier labels go first. Each stands above its point, or else below it. */
export function drawLabels(pen: Pen, labels: Label[], { width, height, em }: Room, reserved: Taken[] = []) {
  const { ink, paper } = palette.value;
  const taken = [...reserved];
  for (const { text, x: wanted, y: point, clear, bold } of labels) {
    const [size, room] = [(bold ? 0.9 : 0.78) * em, Math.min(11 * em, 0.45 * width)];
    const half = Math.min(room, textWidth(text, size, bold)) / 2 + 2;
    const x = Math.min(width - half, Math.max(half, wanted));
    const isFree = (at: number) =>
      at > size / 2 &&
      at < height - size / 2 &&
      taken.every((other) => Math.abs(other[0] - x) > other[2] + half || Math.abs(other[1] - at) > 1.1 * size);
    const y = [point - clear - 0.65 * size, point + clear + 0.7 * size].find(isFree);
    if (y === undefined) continue;
    taken.push([x, y, half]);
    pen.text(text, x, y, { size, bold, room, fill: ink, halo: paper, align: "center" });
  }
}
