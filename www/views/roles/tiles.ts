// One actor's mix over time, as a small stacked chart.
import { median, range } from "d3-array";
import { palette } from "../../figure/colours";
import type { Pen } from "../../figure/pen";
import type { Period } from "../../wasm/blocktide";
import { sharesOf } from "./fitted";
import type { Fitted } from "./fitted";

/** The outlines of this many tiles are kept, so that scrolling works out only the new ones. */
const KEPT = 600;

/** A gap is drawn at most this many typical periods wide, or a stray date would squeeze all the rest into a corner. */
const WIDEST_GAP = 3;

/** Where each snapshot starts and ends across a chart, from 0 to 1. */
export function extents(periods: Period[]) {
  const typical = median(periods, ({ start, end }) => end - start)!;
  let reached = 0;
  const spans = periods.map(({ start, end }, at) => {
    reached += Math.min(WIDEST_GAP * typical, start - (periods[at - 1]?.end ?? start));
    return [reached, (reached += Math.min(10 * typical, end - start))] as const;
  });
  return spans.map(([start, end]) => [start / reached, end / reached] as const);
}

/** The corners of an area chart's outline, in runs with no empty period between them, within the `span` of snapshots. */
export function unbrokenRuns(periods: Period[], width: number, [first, last] = [0, periods.length - 1]) {
  const runs: [x: number, snapshot: number][][] = [];
  extents(periods).forEach(([start, end], snapshot) => {
    if (snapshot < first || snapshot > last) return;
    const follows = (at: number) => at > first && at <= last && periods[at]!.start <= periods[at - 1]!.end;
    if (!follows(snapshot)) runs.push([[start * width, snapshot]]);
    const [run, middle] = [runs.at(-1)!, ((start + end) / 2) * width];
    // Corners closer than a pixel cannot be seen.
    if (middle - run.at(-1)![0] >= 1) run.push([middle, snapshot]);
    if (!follows(snapshot + 1)) run.push([Math.max(end * width, run[0]![0] + 1), snapshot]);
  });
  return runs;
}

const tenths = (value: number) => Math.round(10 * value) / 10;

/** A function that draws an actor's tile with its top left corner at a point. */
export function tilePainter({ frame, roles, overTime }: Fitted, width: number, height: number) {
  const runs = unbrokenRuns(frame.periods, width);
  const kept = new Map<number, string[]>();

  // Each role is filled from its own top down to the floor, over the one before, so that no seams show.
  function areas(actor: number) {
    const paths = roles.map(() => "");
    for (const run of frame.presence ? unbrokenRuns(frame.periods, width, frame.presence[actor]) : runs) {
      const [tops, shares] = [run.map(() => 0), run.map(([, snapshot]) => sharesOf(frame, snapshot, actor))];
      for (const role of range(roles.length)) {
        if (shares.some((mix) => mix[role]! * height > 0.2)) {
          const top = run.map(([x], at) => `${tenths(x)},${tenths(tops[at]!)}`);
          paths[role] += `M${top.join("L")}V${height}H${tenths(run[0]![0])}Z`;
        }
        shares.forEach((mix, at) => (tops[at]! += mix[role]! * height));
      }
    }
    return paths;
  }

  function bar(actor: number) {
    let x = 0;
    return Array.from(sharesOf(frame, 0, actor), (share) => {
      const path = `M${tenths(x)},0H${width}V${height}H${tenths(x)}Z`;
      x += share * width;
      return share * width > 0.2 ? path : "";
    });
  }

  return (pen: Pen, actor: number, x: number, y: number) => {
    if (kept.size > KEPT) kept.clear();
    if (!kept.has(actor)) kept.set(actor, (overTime ? areas : bar)(actor));
    if (runs.length > 1 || frame.presence) pen.rect(x, y, width, height, { fill: palette.value.empty });
    pen.moved(x, y, () => kept.get(actor)!.forEach((d, role) => d && pen.path(d, { fill: roles[role]!.colour })));
  };
}
