// A table of coloured cells, with named rows and columns.
import { max, range } from "d3-array";
import { inkOn, palette } from "./colours";
import { SLANT, textWidth } from "./pen";
import type { Chart } from "./scene";

export interface Heading {
  name: string;
  colour?: string;
}

interface Heat {
  rows: Heading[];
  columns: Heading[];
  shades: string[];
  shadeOf(row: number, column: number): number;
  /** Written in the cell, where there is room. */
  textOf?(row: number, column: number): string;
  lines(row: number, column: number): string[];
  choose?(row: number, column: number): void;
}

export function heat({ rows, columns, shades, shadeOf, textOf, lines, choose }: Heat): Chart {
  return ({ width, height, em }) => {
    const { ink, paper } = palette.value;
    const size = 0.8 * em;
    const widest = (headings: Heading[]) => max(headings, ({ name }) => textWidth(name, size)) ?? 0;
    const swatch = (headings: Heading[]) => (headings.some(({ colour }) => colour) ? 0.7 * em : 0.3 * em);
    const left = Math.min(widest(rows) + 2, 0.33 * width) + swatch(rows);
    const slanted = widest(columns) > (width - left) / columns.length - 4;
    const room = slanted ? Math.min(widest(columns) + 1, 0.3 * height, 9 * em) : (width - left) / columns.length;
    const top = (slanted ? room * Math.sin(SLANT) + 0.4 * em : 1.2 * em) + swatch(columns);
    const across = Math.min(
      9 * em,
      (width - left - (slanted ? Math.max(0, room * Math.cos(SLANT) - (0.3 * (width - left)) / columns.length) : 0)) /
        columns.length,
    );
    const down = Math.min(4.5 * em, (height - top) / rows.length);
    const [xs, ys] = [
      range(columns.length + 1).map((at) => left + at * across),
      range(rows.length + 1).map((at) => top + at * down),
    ];
    const box = { left, top, width: across * columns.length, height: down * rows.length };
    return {
      draw(pen) {
        pen.grid({ xs, ys, shades, shadeOf }, box);
        if (across > 6) for (const x of xs) pen.rect(Math.round(x), top, 1, box.height, { fill: paper });
        if (down > 6) for (const y of ys) pen.rect(left, Math.round(y), box.width, 1, { fill: paper });
        rows.forEach(({ name, colour }, row) => {
          if (colour) pen.rect(left - 0.45 * em, ys[row]! + 1, 0.3 * em, Math.max(1, down - 1), { fill: colour });
          const end = left - swatch(rows);
          if (row % Math.ceil(size / down) === 0)
            pen.text(name, end, ys[row]! + down / 2, { size, fill: ink, align: "right", room: end });
        });
        columns.forEach(({ name, colour }, column) => {
          if (colour) pen.rect(xs[column]! + 1, top - 0.45 * em, Math.max(1, across - 1), 0.3 * em, { fill: colour });
          if (column % Math.ceil((1.3 * size) / across) > 0) return;
          const way = slanted ? { angle: -SLANT } : { align: "center" as const };
          pen.text(name, xs[column]! + across / 2, top - swatch(columns) - (slanted ? 0.2 : 0.5) * em, {
            size,
            fill: ink,
            room,
            ...way,
          });
        });
        if (!textOf || down < 1.2 * size || across < 2.2 * size) return;
        for (const row of rows.keys()) {
          for (const column of columns.keys()) {
            const [text, fill] = [textOf(row, column), inkOn(shades[shadeOf(row, column)]!)];
            if (textWidth(text, size) < across)
              pen.text(text, xs[column]! + across / 2, ys[row]! + down / 2, { size, fill, align: "center" });
          }
        }
      },
      spots: {
        count: rows.length * columns.length,
        columns: columns.length,
        indexAt(x, y) {
          const [row, column] = [Math.floor((y - top) / down), Math.floor((x - left) / across)];
          return rows[row] && columns[column] ? row * columns.length + column : undefined;
        },
        get(index) {
          const [row, column] = [Math.floor(index / columns.length), index % columns.length];
          return {
            x: xs[column]! + across / 2,
            y: ys[row]! + down / 2,
            lines: lines(row, column),
            outline: (pen) => pen.rect(xs[column]!, ys[row]!, across, down, { stroke: ink, width: 1.5 }),
            choose: choose && (() => choose(row, column)),
          };
        },
      },
    };
  };
}
