// The triangle of three roles: a mix lies at the mean of the corners, weighted by its shares.
import { range, sum } from "d3-array";
import { hue, palette } from "../../../figure/colours";
import type { Pen } from "../../../figure/pen";
import type { Room } from "../../../figure/scene";
import { percent } from "../../../words/numbers";

export const mixLines = (roles: string[], mix: number[]) => roles.map((role, at) => `${role}: ${percent(mix[at]!)}`);

export function triangle({ width, height, em }: Room, roles: string[]) {
  const side = Math.min(width - 2 * em, ((height - 4.2 * em) * 2) / Math.sqrt(3));
  const tall = (side * Math.sqrt(3)) / 2;
  const [left, top] = [(width - side) / 2, (height - tall) / 2];
  const place = ([a, b, c]: number[]): [number, number] => [left + side * (a! / 2 + c!), top + tall * (b! + c!)];
  const between = (role: number, share: number, other: number) =>
    place(range(3).map((at) => (at === role ? share : at === other ? 1 - share : 0)));
  const corners = range(3).map((role) => between(role, 1, -1));
  return {
    place,
    corners,
    /** A point outside gives a mix on the edge. */
    mixAt(x: number, y: number) {
      const first = 1 - (y - top) / tall;
      const last = (x - left) / side - first / 2;
      const shares = [first, 1 - first - last, last].map((share) => Math.max(0, share));
      return shares.map((share) => share / sum(shares));
    },
    draw(pen: Pen) {
      const { ink, rule, empty } = palette.value;
      pen.path(`M${corners.join("L")}Z`, { fill: empty, stroke: rule, width: 1.5 });
      corners.forEach(([x, y], role) => {
        for (const share of [0.25, 0.5, 0.75]) {
          const ends = [1, 2].map((turn) => between(role, share, (role + turn) % 3));
          pen.path(`M${ends.join("L")}`, { stroke: rule, opacity: 0.7 });
        }
        pen.circle(x, y, 0.4 * em, { fill: hue(role) });
        const align = (["center", "left", "right"] as const)[role];
        const [across, down] = [x + [0, -0.6, 0.6][role]! * em, y + (role === 0 ? -1.3 : 1.3) * em];
        pen.text(roles[role]!, across, down, { size: 0.9 * em, fill: ink, bold: true, align });
      });
    },
  };
}
