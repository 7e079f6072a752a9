// A few lines on two axes, with points that can be chosen.
import { scaleLinear } from "d3-scale";
import { palette } from "../../figure/colours";
import type { Palette } from "../../figure/colours";
import { nearest } from "../../figure/scene";
import type { Chart } from "../../figure/scene";
import { axes } from "./axes";
import type { Axis } from "./axes";

export interface Point {
  x: number;
  y: number;
  /** With a tooltip, it is drawn as a dot. */
  lines?: string[];
  chosen?: boolean;
  choose?(): void;
}

interface Curves {
  curves: { points: Point[]; colour: keyof Omit<Palette, "ramp" | "diverging">; faint?: boolean }[];
  x: Axis & { title: string };
  y: Axis;
  /** Dashed lines, each at an `x` or at a `y`. */
  rules?: { x?: number; y?: number; text: string }[];
}

export function curves({ curves: all, x: across, y: down, rules = [] }: Curves): Chart {
  return (room) => {
    const [{ width, em }, colours] = [room, palette.value];
    const { y, left, top, bottom, lettering, draw } = axes(room, down, across.title);
    const x = scaleLinear(across.domain, [left + 0.5 * em, width - 1.3 * em]);
    const place = (point: Point) => [x(point.x), y(point.y)] as const;
    const dots = all.flatMap(({ points }) => points.filter(({ lines }) => lines));
    const ticks = x.ticks(6).filter((tick) => across.domain[1] <= 1 || Number.isInteger(tick));
    return {
      draw(pen) {
        draw(
          pen,
          ticks.map((tick) => [x(tick), across.format(tick)]),
        );
        for (const rule of rules) {
          const [paint, label] = [
            { stroke: colours.muted, dash: [4, 4] },
            { ...lettering, halo: colours.paper },
          ];
          if (rule.y !== undefined) {
            pen.path(`M${left},${y(rule.y)}H${width}`, paint);
            pen.text(rule.text, left + 0.3 * em, y(rule.y) + 0.7 * em, label);
          } else {
            pen.path(`M${x(rule.x!)},${top}V${bottom}`, paint);
            const align = x(rule.x!) > width / 2 ? "right" : "left";
            pen.text(rule.text, x(rule.x!) + (align === "left" ? 5 : -5), bottom - 0.7 * em, { ...label, align });
          }
        }
        for (const { points, colour, faint } of all) {
          const line = { stroke: colours[colour], width: faint ? 1.2 : 2.2, opacity: faint ? 0.5 : 1 };
          if (points.length > 1) pen.path(`M${points.map(place).join("L")}`, line);
          for (const point of points) if (point.lines) pen.circle(...place(point), 3.5, { fill: colours[colour] });
        }
        for (const point of dots) if (point.chosen) pen.circle(...place(point), 7, { stroke: colours.mark, width: 2 });
      },
      spots: {
        count: dots.length,
        indexAt: nearest(dots.length, (at) => place(dots[at]!), 1.5 * em),
        get(at) {
          const [point, [px, py]] = [dots[at]!, place(dots[at]!)];
          const { lines = [], choose } = point;
          return { x: px, y: py, lines, choose, outline: (pen) => pen.circle(px, py, 6, { stroke: colours.ink }) };
        },
      },
    };
  };
}
