// A few named discs around an ellipse, with arrows between them.
import { max } from "d3-array";
import { palette } from "./colours";
import { textWidth } from "./pen";
import type { Pen } from "./pen";
import { nearest } from "./scene";
import type { Chart } from "./scene";

export interface Disc {
  name: string;
  colour: string;
  /** Its area, from 0 to 1. */
  size: number;
  /** With a side for every disc, they stand in two columns. */
  side?: 0 | 1;
  lines: string[];
  choose?(): void;
}

interface Arrow {
  from: number;
  to: number;
  /** Its width, from 0 to 1. */
  weight: number;
  /** Written at its middle. */
  label?: string;
}

export interface Graph {
  discs: Disc[];
  arrows: Arrow[];
  directed: boolean;
  /** The disc whose arrows stand out. It may read signals. */
  chosen?(): number | undefined;
}

type Point = [x: number, y: number];

function toward([x, y]: Point, [toX, toY]: Point, length: number): Point {
  const share = length / (Math.hypot(toX - x, toY - y) || 1);
  return [x + share * (toX - x), y + share * (toY - y)];
}

export function graph({ discs, arrows, directed, chosen }: Graph): Chart {
  return ({ width, height, em }) => {
    const { ink, paper, mark } = palette.value;
    const [size, columned] = [0.85 * em, discs.every(({ side }) => side !== undefined)];
    const sides = [0, 1].map((side) => discs.filter((disc) => disc.side === side));
    const crowd = columned ? 2 * max(sides, (side) => side.length)! : discs.length;
    const largest = Math.max(
      3,
      Math.min(1.9 * em, Math.min(columned ? width : 0.7 * width, height) / Math.max(11, 1.15 * crowd)),
    );
    const radii = discs.map((disc) => Math.max(2.5, largest * Math.sqrt(disc.size)));
    const room = Math.min(max(discs, ({ name }) => textWidth(name, size))! + 2, 0.2 * width, 13 * em);
    const rim = columned ? largest + 4 : 2.3 * largest + 4;
    const [wide, tall] = [Math.max(em, width / 2 - rim - room), Math.max(em, height / 2 - rim - size)];
    const [across, down] = [columned ? wide : Math.min(wide, 1.35 * tall), Math.min(tall, 1.35 * wide)];
    const angles = discs.map(({ side }, at) =>
      columned ? Math.PI * (1 - side!) : 2 * Math.PI * (at / discs.length - 0.25),
    );
    const places = discs.map((disc, at): Point => {
      const column = sides[disc.side ?? 0]!;
      const y = columned ? (2 * column.indexOf(disc) + 1) / column.length - 1 : Math.sin(angles[at]!);
      return [width / 2 + across * Math.cos(angles[at]!), height / 2 + (columned ? height / 2 : down) * y];
    });
    const outward = (at: number, length: number): Point => [
      places[at]![0] + length * Math.cos(angles[at]!),
      places[at]![1] + length * Math.sin(angles[at]!),
    ];
    const loop = 0.62 * largest;

    function drawArrow(pen: Pen, { from, to, weight, label }: Arrow, opacity: number) {
      const [stroke, thickness] = [discs[from]!.colour, Math.max(0.7, weight * Math.max(4, 0.5 * largest))];
      let middle = outward(from, radii[from]! + 0.5 * loop);
      if (from === to) {
        pen.circle(...middle, loop, { stroke, width: thickness, opacity });
      } else {
        const [a, b, bend] = [places[from]!, places[to]!, directed && !columned ? 0.13 : 0];
        const via: Point = [(a[0] + b[0]) / 2 + bend * (b[1] - a[1]), (a[1] + b[1]) / 2 - bend * (b[0] - a[0])];
        const head = directed ? 5 + 1.3 * thickness : 0;
        const [tip, end] = [toward(b, via, radii[to]! + (directed ? 2 : 0)), toward(b, via, radii[to]! + head)];
        pen.path(`M${toward(a, via, radii[from]!)}Q${via} ${end}`, { stroke, width: thickness, opacity });
        const [dx, dy] = [0.7 * (tip[1] - end[1]), 0.7 * (end[0] - tip[0])];
        if (directed)
          pen.path(`M${tip}L${end[0] + dx},${end[1] + dy}L${end[0] - dx},${end[1] - dy}Z`, { fill: stroke, opacity });
        middle = [(a[0] + b[0] + 2 * via[0]) / 4, (a[1] + b[1] + 2 * via[1]) / 4];
      }
      if (label) pen.text(label, ...middle, { size: 0.9 * size, fill: ink, align: "center", halo: paper });
    }
    const drawDisc = (pen: Pen, at: number) =>
      pen.circle(...places[at]!, radii[at]!, { fill: discs[at]!.colour, stroke: paper });
    const ordered = [...arrows].sort((a, b) => a.weight - b.weight);

    function drawNames(pen: Pen) {
      const taken: Point[] = [];
      for (const at of [...discs.keys()].sort((a, b) => radii[b]! - radii[a]!)) {
        const [cos, sin] = [Math.cos(angles[at]!), Math.sin(angles[at]!)];
        const looped = arrows.some(({ from, to }) => from === at && to === at);
        const [x, y] = outward(at, radii[at]! + (looped ? 1.9 * loop : 0) + 4 + 0.5 * size * Math.abs(sin));
        const align = Math.abs(cos) < 0.1 ? "center" : cos > 0 ? "left" : "right";
        if (taken.some((other) => Math.abs(other[1] - y) < size && Math.abs(other[0] - x) < room)) continue;
        taken.push([x, y]);
        const space = align === "center" ? 1.6 * room : align === "left" ? width - x : x;
        pen.text(discs[at]!.name, x, y, { size, fill: ink, align, room: space });
      }
    }

    return {
      draw(pen) {
        for (const arrow of ordered) drawArrow(pen, arrow, 0.3 + 0.5 * Math.sqrt(arrow.weight));
        for (const at of discs.keys()) drawDisc(pen, at);
        drawNames(pen);
      },
      mark(pen) {
        const at = chosen?.();
        if (at !== undefined && discs[at]) pen.circle(...places[at]!, radii[at]! + 3, { stroke: mark, width: 2.5 });
      },
      spots: {
        count: discs.length,
        indexAt: nearest(discs.length, (at) => places[at]!, largest + em),
        get: (at) => ({
          x: places[at]![0],
          y: places[at]![1],
          lines: discs[at]!.lines,
          choose: discs[at]!.choose,
          outline(pen) {
            pen.rect(0, 0, width, height, { fill: paper, opacity: 0.75 });
            const own = ordered.filter(({ from, to }) => from === at || to === at);
            for (const arrow of own) drawArrow(pen, arrow, 0.9);
            for (const end of [at, ...own.flatMap(({ from, to }) => [from, to])]) drawDisc(pen, end);
            drawNames(pen);
          },
        }),
      },
    };
  };
}
