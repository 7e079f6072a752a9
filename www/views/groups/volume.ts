// The events over time with the cuts between periods, along a line or around a clock face.
import { max, pairs, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { palette } from "../../figure/colours";
import type { Pen } from "../../figure/pen";
import type { Chart, Scene } from "../../figure/scene";
import { interval, periodAt } from "../../state/groups/shown";
import { choosePeriod } from "../../state/groups/view";
import type { Data } from "../../state/store";
import { cursor } from "../../state/view";
import type { GroupsFrame } from "../../wasm/blocktide";
import { counted } from "../../words/numbers";
import { circle, timeTicks } from "../../words/times";

/** How times and heights from 0 to 1 become points, and points times. */
interface Layout {
  point(time: number, height: number): [x: number, y: number];
  timeAt(x: number, y: number): number;
  drawAxis(pen: Pen): void;
}

function scene(
  { summary, overview: { span, volume } }: Data,
  frame: GroupsFrame,
  names: string[],
  domain: [number, number],
  layout: Layout,
): Scene {
  const { point, timeAt, drawAxis } = layout;
  const { ink, bar, inactive } = palette.value;
  const step = (span[1] - span[0]) / (volume.length - (circle(summary.clock) ? 0 : 1)) || 1;
  const most = max(volume)!;
  const level = (from: number, to: number, height: number) => {
    const pieces = Math.ceil((60 * Math.abs(to - from)) / (domain[1] - domain[0])) || 1;
    return range(pieces + 1).map((at) => point(from + ((to - from) * at) / pieces, height));
  };
  /** The area under the volume, or under a constant height, between two times. */
  function area(from: number, to: number, height?: number) {
    const bars = volume.flatMap((events, at) => {
      const [start, end] = [Math.max(from, span[0] + at * step), Math.min(to, span[0] + (at + 1) * step)];
      return start < end ? level(start, end, events / most) : [];
    });
    const [first, last] = height ? [from, to] : [Math.max(from, span[0]), Math.min(to, span[0] + volume.length * step)];
    return `M${[...(height ? level(from, to, height) : bars), ...level(last, first, 0)].join("L")}Z`;
  }
  const stretches = pairs([domain[0], ...frame.cuts, domain[1]]);
  const stretchesOf = (period: number) => stretches.filter(([from]) => periodAt(frame, from) === period);
  const drawCuts = (pen: Pen) =>
    pen.path(frame.cuts.map((cut) => `M${point(cut, 0)}L${point(cut, 1)}`).join(""), { stroke: ink, opacity: 0.5 });
  const chosen = interval.value;
  return {
    draw(pen) {
      pen.path(area(...domain), { fill: chosen === undefined ? bar : inactive });
      for (const [from, to] of chosen === undefined ? [] : stretchesOf(chosen)) {
        pen.path(area(from, to, 1), { fill: bar, opacity: 0.18 });
        pen.path(area(from, to), { fill: bar });
      }
      drawCuts(pen);
      drawAxis(pen);
    },
    drag: (x, y) => void (cursor.value = timeAt(x, y)),
    key({ key }) {
      // "All time" is the stop before the first period.
      const [now, last] = [interval.peek() ?? -1, names.length - 1];
      const next = {
        ArrowLeft: now - 1,
        ArrowDown: now - 1,
        ArrowRight: now + 1,
        ArrowUp: now + 1,
        Home: -1,
        End: last,
      }[key];
      if (next !== undefined) choosePeriod(next < 0 ? undefined : Math.min(last, next));
      return next !== undefined;
    },
    spots: {
      count: names.length,
      indexAt: (x, y) => periodAt(frame, timeAt(x, y)),
      get: (period) => ({
        x: 0,
        y: 0,
        lines: [names[period]!, counted(frame.volumes[period]!, "event")],
        outline: (pen) =>
          stretchesOf(period).forEach(([from, to]) => pen.path(area(from, to, 1), { fill: ink, opacity: 0.07 })),
        choose: () => choosePeriod(period),
      }),
    },
  };
}

export function line(data: Data, frame: GroupsFrame, names: string[]): Chart {
  const [{ clock }, { span, volume }] = [data.summary, data.overview];
  // The last time gets a bar's width of its own, or a period that starts there could not be seen.
  const turn = circle(clock);
  const domain: [number, number] = turn
    ? [0, turn]
    : [span[0], span[1] + ((span[1] - span[0]) / Math.max(1, volume.length - 1) || 1)];
  return ({ width, height, em }) => {
    const [x, floor] = [scaleLinear(domain, [0, width]).clamp(true), height - 1.4 * em];
    return scene(data, frame, names, domain, {
      point: (time, share) => [x(time), floor * (1 - share)],
      timeAt: x.invert,
      drawAxis(pen) {
        const fill = palette.value.muted;
        for (const [time, label] of timeTicks(clock, domain, Math.max(2, width / (5.5 * em)))) {
          pen.rect(x(time), floor, 1, 4, { fill });
          const align = x(time) < 1.5 * em ? "left" : x(time) > width - 1.5 * em ? "right" : "center";
          pen.text(label, x(time), floor + 0.85 * em, { size: 0.78 * em, fill, align });
        }
      },
    });
  };
}

/** Midnight is at the top. */
export function clockFace(data: Data, frame: GroupsFrame, names: string[]): Chart {
  const { clock } = data.summary;
  const turn = circle(clock)!;
  return ({ width, height, em }) => {
    const outer = Math.min(width / 2 - 3 * em, height / 2 - 1.2 * em);
    const at = (time: number, radius: number): [number, number] => [
      width / 2 + radius * Math.sin((2 * Math.PI * time) / turn),
      height / 2 - radius * Math.cos((2 * Math.PI * time) / turn),
    ];
    return scene(data, frame, names, [0, turn], {
      point: (time, share) => at(time, outer * (0.35 + 0.65 * share)),
      timeAt: (x, y) => turn * ((Math.atan2(x - width / 2, height / 2 - y) / (2 * Math.PI) + 1) % 1),
      drawAxis(pen) {
        const { muted, rule } = palette.value;
        pen.circle(width / 2, height / 2, outer, { stroke: rule });
        for (const [time, label] of timeTicks(clock, [0, turn], 8)) {
          const [x, y] = at(time, outer + 0.6 * em);
          pen.path(`M${at(time, outer)}L${at(time, outer + 3)}`, { stroke: muted });
          pen.text(label, x, y, {
            size: 0.78 * em,
            fill: muted,
            align: Math.abs(x - width / 2) < 1 ? "center" : x > width / 2 ? "left" : "right",
          });
        }
      },
    });
  };
}
