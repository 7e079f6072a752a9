import { max, maxIndex, range, sort, sum } from "d3-array";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { hue, palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { percent } from "../../words/numbers";
import type { Mixes } from "../lab/trials";

interface Cloth {
  actors: string[];
  /** The first is the truth, by which the actors are sorted. An actor who was not seen has an empty mix. */
  panels: [title: string, mixes: Mixes][];
  chosen?: { value: number };
}

function tapestry({ actors, panels, chosen }: Cloth): Chart {
  const truth = panels[0]![1];
  const overall = actors.map((_, actor) => truth[0]![0]!.map((__, role) => sum(truth, (mixes) => mixes[actor]![role])));
  const order = sort(
    range(actors.length),
    (actor) => maxIndex(overall[actor]!),
    (actor) => -max(overall[actor]!)!,
  );
  return ({ width, height, em }) => {
    const { ink, muted, empty } = palette.value;
    const [size, gap, top] = [0.8 * em, Math.min(1.5 * em, width / 40), 1.5 * em];
    const wide = (width - 4 + gap) / panels.length - gap;
    const [across, down] = [wide / truth.length, (height - top - 1.3 * em) / actors.length];
    const leftOf = (panel: number) => 2 + panel * (wide + gap);
    const lineOf = (row: number) => [1, top + row * down, width - 2, down] as const;
    const inside = (x: number, y: number) => y >= top && y < top + down * actors.length && x >= 0;
    return {
      draw(pen) {
        panels.forEach(([title, mixes], panel) => {
          const left = leftOf(panel);
          pen.text(title, left, 0.7 * em, { size, fill: ink, bold: true, room: wide });
          pen.rect(left, top, wide, down * actors.length, { fill: empty });
          mixes.forEach((snapshot, time) => {
            const x = left + time * across;
            if (across > 1.3 * size || time === 0 || time === mixes.length - 1)
              pen.text(String(time + 1), x + across / 2, height - 0.6 * em, { size, fill: muted, align: "center" });
            order.forEach((actor, row) => {
              const [mix, y] = [snapshot[actor]!, Math.round(top + row * down)];
              if (mix.length === 0) return;
              const paint = { fill: hue(maxIndex(mix)), opacity: max(mix)! ** 1.5 };
              pen.rect(x, y, across - 0.6, Math.round(top + (row + 1) * down) - y, paint);
            });
          });
        });
      },
      mark: chosen && ((pen) => pen.rect(...lineOf(order.indexOf(chosen.value)), { stroke: ink, width: 1.5 })),
      spots: {
        count: actors.length * truth.length,
        columns: truth.length,
        indexAt(x, y) {
          const time = Math.floor(((x - 2) % (wide + gap)) / across);
          return inside(x, y) && truth[time] ? Math.floor((y - top) / down) * truth.length + time : undefined;
        },
        get(at) {
          const [row, time] = [Math.floor(at / truth.length), at % truth.length];
          const actor = order[row]!;
          const said = (mixes: Mixes) => mixes[time]![actor]!.map(percent).join(", ") || "no links";
          return {
            x: leftOf(0) + (time + 0.5) * across,
            y: top + (row + 0.5) * down,
            lines: [`${actors[actor]}, snapshot ${time + 1}`, ...panels.map(([title, of]) => `${title}: ${said(of)}`)],
            outline: (pen) =>
              panels.forEach((_, panel) =>
                pen.rect(leftOf(panel) + time * across, top + row * down, across, down, { stroke: ink, width: 1.5 }),
              ),
            choose: chosen && (() => (chosen.value = actor)),
          };
        },
      },
    };
  };
}

/** Each actor's strongest role in each snapshot, by several accounts side by side. */
export function Tapestry({ cloth, ...frame }: { name: string; title: string; note: ComponentChildren; cloth: Cloth }) {
  const { actors, panels } = cloth;
  const roles = panels[0]![1][0]![0]!.map((_, role): [string, string] => [hue(role), `Role ${role + 1}`]);
  return (
    <Figure
      {...frame}
      chart={useMemo(() => tapestry(cloth), [actors, panels[0]![1]])}
      legend={[{ swatches: roles }, { note: "The colour is the strongest role. Fainter is more mixed." }]}
      table={() => ({
        columns: ["Actor", "Snapshot", ...panels.map(([title]) => title)],
        rows: actors.flatMap((name, actor) =>
          panels[0]![1].map((_, time) => [
            name,
            time + 1,
            ...panels.map(([, mixes]) => maxIndex(mixes[time]![actor]!) + 1 || ""),
          ]),
        ),
      })}
    />
  );
}
