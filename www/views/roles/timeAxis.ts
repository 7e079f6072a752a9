// What the charts over time share: the snapshots' names along the foot, the time cursor, and a spot for each snapshot.
import { leastIndex, max } from "d3-array";
import { palette } from "../../figure/colours";
import { textWidth } from "../../figure/pen";
import type { Box, Pen } from "../../figure/pen";
import type { Scene } from "../../figure/scene";
import { showSnapshot, snapshot } from "../../state/roles/view";
import type { Fitted } from "./fitted";
import { extents } from "./tiles";

/** Names under points, at an even stride that leaves them room. */
export function drawTicks(pen: Pen, names: string[], xs: number[], y: number, right: number, em: number) {
  const size = 0.75 * em;
  const widest = max(names, (name) => textWidth(name, size))!;
  const stride = Math.max(1, Math.ceil(((widest + 0.6 * em) * (xs.length - 1)) / (xs.at(-1)! - xs[0]! || 1)));
  let free = -Infinity;
  for (let at = 0; at < xs.length; at += stride) {
    const half = textWidth(names[at]!, size) / 2;
    const x = Math.min(right - half, Math.max(half, xs[at]!));
    if (x - half < free || (Math.abs(x - xs[at]!) > 0.5 * half && xs.length > 2 * stride)) continue;
    pen.text(names[at]!, x, y, { size, fill: palette.value.muted, align: "center" });
    free = x + half + 0.3 * em;
  }
}

export function timeAxis({ frame, times, overTime }: Fitted, box: Box, em: number, lines: (at: number) => string[]) {
  const { ink, mark } = palette.value;
  const spans = extents(frame.periods).map((span) => span.map((end) => box.left + end * box.width) as [number, number]);
  const xs = spans.map(([start, end]) => (start + end) / 2);
  const indexAt = (x: number) => leastIndex(xs, (each) => Math.abs(each - x));
  const rule = (pen: Pen, at: number, fill: string) =>
    overTime && pen.rect(xs[at]! - 0.75, box.top, 1.5, box.height, { fill });
  const scene: Omit<Scene, "draw"> = {
    mark: (pen) => snapshot.value !== undefined && rule(pen, snapshot.value, mark),
    drag: (x) => showSnapshot(indexAt(x)),
    spots: {
      count: xs.length,
      indexAt,
      get: (at) => ({
        x: xs[at]!,
        y: box.top + box.height / 2,
        lines: overTime ? [times[at]!, ...lines(at)] : lines(at),
        outline: (pen) => rule(pen, at, ink),
        choose: () => showSnapshot(at),
      }),
    },
  };
  const draw = (pen: Pen) =>
    overTime && drawTicks(pen, times, xs, box.top + box.height + 0.8 * em, box.left + box.width + em, em);
  return { xs, spans, scene, draw };
}

/** Moves heights apart until each has `wanted` to itself, or an equal part of the room from `top` to `bottom`. */
export function spread(ys: number[], wanted: number, top: number, bottom: number) {
  const gap = Math.min(wanted, (bottom - top) / Math.max(1, ys.length - 1));
  const [order, placed] = [[...ys.keys()].sort((a, b) => ys[a]! - ys[b]!), [...ys]];
  order.reduce((least, at) => (placed[at] = Math.max(least, placed[at]!)) + gap, top);
  order.reduceRight((most, at) => (placed[at] = Math.min(most, placed[at]!)) - gap, bottom);
  return placed;
}
