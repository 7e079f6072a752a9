// Lines over a few evenly spaced steps.
import { range } from "d3-array";
import type { ComponentChildren } from "preact";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { textWidth } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import { axes } from "./axes";
import type { Axis } from "./axes";

interface Steps extends Axis {
  steps: string[];
  /** What the steps count. */
  axis: string;
  /** A series may stop short. */
  series: { name: string; colour: string; values: number[]; dash?: number[] }[];
  cursor?: number;
  choose?(step: number): void;
}

function stepChart({ steps, axis, series, domain, format, cursor, choose }: Steps): Chart {
  return (room) => {
    const [{ width, height, em }, { ink, paper }] = [room, palette.value];
    const { y, left, lettering, draw } = axes(room, { domain, format }, axis);
    const pitch = (width - left) / steps.length;
    const x = (step: number) => left + (step + 0.5) * pitch;
    const band = (step: number) => [x(step) - pitch / 2, 0, pitch, height - 1.3 * em] as const;
    const every = Math.ceil((textWidth(steps.at(-1)!, lettering.size) + 4) / pitch);
    return {
      draw(pen) {
        if (cursor !== undefined) pen.rect(...band(cursor), { fill: ink, opacity: 0.06 });
        draw(
          pen,
          range(0, steps.length, every).map((at) => [x(at), steps[at]!]),
        );
        for (const { colour, values, dash } of series) {
          if (values.length > 1)
            pen.path(`M${values.map((value, at) => [x(at), y(value)]).join("L")}`, {
              stroke: colour,
              width: 2.2,
              dash,
            });
          values.forEach((value, at) => pen.circle(x(at), y(value), 0.22 * em, { fill: colour, stroke: paper }));
        }
      },
      spots: {
        count: steps.length,
        indexAt: (at) => (steps[Math.floor((at - left) / pitch)] ? Math.floor((at - left) / pitch) : undefined),
        get: (at) => ({
          x: x(at),
          y: height / 3,
          lines: [
            `${axis}: ${steps[at]}`,
            ...series
              .filter(({ values }) => at < values.length)
              .map(({ name, values }) => `${name}: ${format(values[at]!)}`),
          ],
          outline: (pen) => pen.rect(...band(at), { fill: ink, opacity: 0.06 }),
          choose: choose && (() => choose(at)),
        }),
      },
    };
  };
}

export function StepFigure({
  name,
  title,
  note,
  ...drawn
}: Steps & { name: string; title: string; note?: ComponentChildren }) {
  const { axis, steps, series } = drawn;
  return (
    <Figure
      name={name}
      title={title}
      note={note}
      chart={stepChart(drawn)}
      legend={series.length > 1 ? [{ swatches: series.map((each) => [each.colour, each.name]) }] : []}
      table={() => ({
        columns: [axis, ...series.map((each) => each.name)],
        rows: steps.map((step, at) => [step, ...series.map(({ values }) => values[at] ?? "")]),
      })}
    />
  );
}
