// Where small multiples lie.
import { greatest, range } from "d3-array";
import type { Box } from "./pen";
import type { Room } from "./scene";

/** The grid in which `count` panels, each with a line for its title above it, are largest. `aspect` is width over height. */
export function panels(count: number, { width, height, em }: Room, aspect: number) {
  const [gap, title] = [0.7 * em, 1.5 * em];
  const cell = (across: number) =>
    [(width - 4 + gap) / across - gap, (height - 4) / Math.ceil(count / across) - title] as const;
  const across = greatest(range(1, count + 1), (each) => Math.min(cell(each)[0], aspect * cell(each)[1])) ?? 1;
  const [most, tallest] = cell(across);
  const [wide, tall] = [
    Math.max(1, Math.min(most, 1.25 * aspect * tallest)),
    Math.max(1, Math.min(tallest, (1.25 * most) / aspect)),
  ];
  const boxes = range(count).map((at): Box => ({
    left: 2 + (at % across) * (wide + gap),
    top: title + Math.floor(at / across) * (tall + title),
    width: wide,
    height: tall,
  }));
  function indexAt(x: number, y: number) {
    const at = boxes.findIndex(({ left, top }) => x >= left && x < left + wide && y >= top - title && y < top + tall);
    return at < 0 ? undefined : at;
  }
  return { boxes, across, indexAt };
}
