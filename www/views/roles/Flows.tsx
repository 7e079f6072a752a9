import { cumsum, leastIndex, max, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Pen } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import { showSnapshot } from "../../state/roles/view";
import { finePercent } from "../../words/numbers";
import { inSentence, shareInWords } from "../../words/roles";
import { hasInactive } from "./fitted";
import type { Ended } from "./fitted";
import { namedBox } from "./Shares";
import { drawTicks, spread, timeAxis } from "./timeAxis";

/** The share of the height that parts the roles. */
const AIR = 0.22;

function ribbons({ fitted, details }: Ended): Chart {
  return ({ width, height, em }) => {
    const [{ roles, times }, { shares, stages, flows }, { ink, paper }] = [fitted, details.survey, palette.value];
    const box = namedBox(fitted, width, height, em);
    const { xs: all } = timeAxis(fitted, box, em, () => []);
    const xs = stages.map((at) => all[at]!);
    // What stays inactive is left out, so an inactive role is only as tall as what comes to it or goes from it.
    const isCut = (role: number) => hasInactive(fitted) && roles[role]!.inactive;
    const drawn = flows.map((matrix) =>
      matrix.map((row, from) => row.map((flow, to) => (from === to && isCut(from) ? 0 : flow))),
    );
    const sizes = stages.map((_, stage) =>
      roles.map((_role, role) =>
        Math.max(
          sum(drawn[stage]?.[role] ?? []),
          sum(drawn[stage - 1] ?? [], (row) => row[role]),
        ),
      ),
    );
    const scale = ((1 - AIR) * box.height) / max(sizes, (each) => sum(each))!;
    const gaps = sizes.map((each) => (box.height - scale * sum(each)) / Math.max(1, roles.length - 1));
    const tops = sizes.map((each, stage) =>
      Array.from(cumsum([0, ...each]), (above, role) => box.top + above * scale + role * gaps[stage]!),
    );
    const [tall, half] = [(stage: number, role: number) => sizes[stage]![role]! * scale, 0.22 * em];
    const bands = drawn.flatMap((matrix, stage) =>
      matrix.flatMap((row, from) =>
        row.flatMap((flow, to) => {
          if (flow * scale < 0.25) return [];
          const [x0, x1, thick] = [xs[stage]! + half, xs[stage + 1]! - half, flow * scale];
          const y0 = tops[stage]![from]! + scale * sum(row.slice(0, to));
          const y1 = tops[stage + 1]![to]! + scale * sum(matrix.slice(0, from), (other) => other[to]);
          const x = (x0 + x1) / 2;
          const d = `M${x0},${y0}C${x},${y0} ${x},${y1} ${x1},${y1}v${thick}C${x},${y1 + thick} ${x},${y0 + thick} ${x0},${y0 + thick}Z`;
          return { stage, from, to, d };
        }),
      ),
    );
    const drawBar = (pen: Pen, stage: number, role: number) =>
      pen.rect(xs[stage]! - half, tops[stage]![role]!, 2 * half, tall(stage, role), { fill: roles[role]!.colour });
    function linesOf(stage: number, role: number) {
      const onward = [...(flows[stage]?.[role] ?? []).entries()].filter(([to, flow]) => to !== role && flow >= 0.0005);
      return [
        `${inSentence(roles[role]!.name)}, ${times[stages[stage]!]}`,
        `${shareInWords(shares[stages[stage]!]![role]!)} of all memberships`,
        ...onward
          .sort((a, b) => b[1] - a[1])
          .slice(0, 4)
          .map(([to, flow]) => `${finePercent(flow)} go on to ${inSentence(roles[to]!.name)}`),
      ];
    }
    return {
      draw(pen) {
        for (const { from, to, d } of bands) if (from === to) pen.path(d, { fill: roles[from]!.colour, opacity: 0.22 });
        for (const { from, to, d } of bands)
          if (from !== to) pen.path(d, { fill: roles[isCut(from) ? to : from]!.line, opacity: 0.7 });
        for (const stage of stages.keys()) for (const role of roles.keys()) drawBar(pen, stage, role);
        drawTicks(
          pen,
          stages.map((at) => times[at]!),
          xs,
          box.top + box.height + 0.8 * em,
          width,
          em,
        );
        const [last, size] = [stages.length - 1, Math.min(0.8 * em, box.height / roles.length)];
        const middles = roles.map((_, role) => tops[last]![role]! + tall(last, role) / 2);
        spread(middles, 1.05 * size, size / 2, box.top + box.height).forEach((y, role) => {
          const x = box.left + box.width + 0.7 * em;
          pen.path(`M${xs[last]! + half},${middles[role]}L${x},${y}`, { stroke: roles[role]!.line, dash: [1, 2] });
          pen.circle(x, y, 0.2 * em, { fill: roles[role]!.line });
          pen.text(roles[role]!.said, x + 0.45 * em, y, { size, fill: ink, room: width - x - 0.4 * em });
        });
      },
      spots: {
        count: stages.length * roles.length,
        columns: stages.length,
        indexAt(x, y) {
          const stage = leastIndex(xs, (each) => Math.abs(each - x))!;
          const role = roles.findIndex((_, at) => y < tops[stage]![at + 1]! - gaps[stage]! / 2);
          return role < 0 ? undefined : role * stages.length + stage;
        },
        get(index) {
          const [role, stage] = [Math.floor(index / stages.length), index % stages.length];
          return {
            x: xs[stage]!,
            y: tops[stage]![role]!,
            lines: linesOf(stage, role),
            choose: () => showSnapshot(stages[stage]),
            outline(pen) {
              pen.rect(0, 0, box.left + box.width, box.top + box.height, { fill: paper, opacity: 0.7 });
              const own = bands.filter(
                (band) => (band.stage === stage ? band.from : band.stage === stage - 1 && band.to) === role,
              );
              for (const { from, to, d } of own)
                pen.path(d, { fill: roles[from]!.line, opacity: from === to ? 0.3 : 0.9 });
              drawBar(pen, stage, role);
            },
          };
        },
      },
    };
  };
}

export function Flows({ fitted, details }: Ended) {
  const [{ roles, times }, { stages, flows }] = [fitted, details.survey];
  const some = stages.length < times.length ? ` Through ${stages.length} of the ${times.length} snapshots.` : "";
  return (
    <Figure
      name="flows"
      title="Flows between roles"
      note={`Pale bands stay in their role, and strong ones move to another.${hasInactive(fitted) ? " What stays inactive is left out." : ""}${some}`}
      chart={useMemo(() => ribbons({ fitted, details }), [fitted, details])}
      table={() => ({
        columns: ["From snapshot", "To snapshot", "From", "To", "Share of all memberships"],
        rows: flows.flatMap((matrix, stage) =>
          matrix.flatMap((row, from) =>
            row.map((flow, to) => [
              times[stages[stage]!]!,
              times[stages[stage + 1]!]!,
              roles[from]!.name,
              roles[to]!.name,
              flow,
            ]),
          ),
        ),
      })}
    />
  );
}
