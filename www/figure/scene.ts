// A chart is a function from its room to a scene. `Figure` gives every scene a pointer, keys, a table and exports.
import type { Pen } from "./pen";

export interface Room {
  width: number;
  height: number;
  /** The font size, by which figures grow with the page. */
  em: number;
}

/** A mark that can be pointed at, or reached by the arrow keys. */
interface Spot {
  x: number;
  y: number;
  /** Its tooltip. The first line is strong. */
  lines: string[];
  outline?(pen: Pen): void;
  /** On a click, or Enter. */
  choose?(): void;
}

export interface Spots {
  count: number;
  /** How far the up and down keys move, if the spots are a grid. */
  columns?: number;
  get(index: number): Spot;
  indexAt(x: number, y: number): number | undefined;
}

export interface Scene {
  draw(pen: Pen): void;
  /** The selection, drawn over the rest. It may read signals, and is drawn again alone when they change. */
  mark?(pen: Pen): void;
  spots?: Spots;
  /** While the pointer is pressed: where it is, and how far it has moved since the last call. */
  drag?(x: number, y: number, dx: number, dy: number): void;
  /** On a pinch, a double click, the wheel with Ctrl, or + and −. */
  zoom?(x: number, y: number, factor: number): void;
  /** Returns whether it took the key. */
  key?(event: KeyboardEvent): boolean;
}

export type Chart = (room: Room) => Scene;

export type Key =
  { swatches: [colour: string, label: string][] } | { ramp: string[]; low: string; high: string } | { note: string };

export interface Table {
  columns: string[];
  rows: (string | number)[][];
}

/** The nearest of some points, if it is within `reach`. */
export function nearest(count: number, place: (index: number) => readonly [number, number], reach: number) {
  return (x: number, y: number) => {
    let [best, least]: [number | undefined, number] = [undefined, reach * reach];
    for (let index = 0; index < count; index++) {
      const at = place(index);
      const distance = (at[0] - x) ** 2 + (at[1] - y) ** 2;
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
  };
}
