// The real network and a simulated one, node by node, in the same order and on the same scale.
import { cumsum, max, range } from "d3-array";
import { palette, shadeOf } from "../../figure/colours";
import type { Heading } from "../../figure/heat";
import { isolated } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import type { FitChecked } from "../../wasm/blocktide";
import { counted } from "../../words/numbers";

/** The faintest that a cell with anything in it is. */
export const FAINTEST = 0.3;

export const fullest = ({ real, simulated }: FitChecked) => Math.max(max(real) ?? 1, max(simulated) ?? 1);

/** What a row (axis 0) or a column stands for. */
export function lineName({ firsts, shared }: FitChecked, names: string[], axis: 0 | 1, at: number) {
  return names[firsts[axis][at]!] + (shared[axis] > 1 ? " and others" : "");
}

export function pictures(checked: FitChecked, names: string[], blocks: Heading[][], unit: string): Chart {
  const { real, simulated, firsts, sizes, shared } = checked;
  const [rows, columns, most] = [firsts[0].length, firsts[1].length, fullest(checked)];
  const strength = (count: number) => FAINTEST + ((1 - FAINTEST) * Math.log(count)) / Math.log(Math.max(2, most));
  return ({ width, height, em }) => {
    const { ink, empty, ramp } = palette.value;
    const [band, gap, top] = [0.5 * em, 0.9 * em, 1.9 * em];
    const side = Math.floor(Math.min((width - gap) / 2 - band, height - top));
    const lefts = [band, 2 * band + side + gap].map(Math.round);
    const [across, down] = [side / columns, side / rows];
    return {
      draw(pen) {
        [real, simulated].forEach((cells, at) => {
          const left = lefts[at]!;
          const title = at === 0 ? "Real" : "Simulated";
          pen.text(title, left, 0.6 * em, { size: 0.9 * em, fill: ink, bold: true, room: side });
          const grid = {
            xs: range(columns + 1).map((column) => left + column * across),
            ys: range(rows + 1).map((row) => top + row * down),
            shades: [empty, ...ramp],
            shadeOf(row: number, column: number) {
              const count = cells[row * columns + column]!;
              return count && 1 + shadeOf(strength(count));
            },
          };
          pen.grid(grid, { left, top, width: side, height: side });
          for (const axis of [0, 1] as const) {
            const scale = (axis === 0 ? down : across) / shared[axis];
            cumsum(sizes[axis]).forEach((end, block) => {
              const [from, length] = [(end - sizes[axis][block]!) * scale, sizes[axis][block]! * scale];
              const paint = { fill: blocks[axis]![block]!.colour };
              if (axis === 0) pen.rect(left - band, top + from, 0.6 * band, length, paint);
              else pen.rect(left + from, top - band, length, 0.6 * band, paint);
            });
          }
        });
      },
      spots: {
        count: rows * columns,
        columns,
        indexAt(x, y) {
          const column = Math.floor((x - lefts[x < lefts[1]! ? 0 : 1]!) / across);
          const row = Math.floor((y - top) / down);
          return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : undefined;
        },
        get(index) {
          const [row, column] = [Math.floor(index / columns), index % columns];
          const [x, y] = [column * across, top + row * down];
          const ends = [lineName(checked, names, 0, row), lineName(checked, names, 1, column)];
          return {
            x: lefts[0]! + x,
            y,
            lines: [
              ends.map(isolated).join(" × "),
              `Real: ${counted(real[index]!, unit)}`,
              `Simulated: ${counted(simulated[index]!, unit)}`,
            ],
            outline(pen) {
              for (const left of lefts)
                pen.rect(left + x - 1, y - 1, across + 2, down + 2, { stroke: ink, width: 1.5 });
            },
          };
        },
      },
    };
  };
}
