import { extent } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { CostPoint } from "../../engine/protocol";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { whole } from "../../words/numbers";

/** Only the corners: a long fit has thousands of rounds at the same cost. */
const corners = (costs: CostPoint[]) =>
  costs.filter(([, cost], at) => at === costs.length - 1 || cost !== costs[at - 1]?.[1]);

function curve(costs: CostPoint[]): Chart {
  return ({ width, height, em }) => ({
    draw(pen) {
      const [first, last, { accent, ink, muted, rule }] = [costs[0], costs.at(-1), palette.value];
      if (!first || !last) return;
      const [low, high] = extent(costs, ([, cost]) => cost) as [number, number];
      const x = scaleLinear([first[0], Math.max(last[0], first[0] + 10)], [4, width - 6]);
      const y = scaleLinear([Math.min(low, high - 1), high], [height - 1.6 * em, 1.2 * em]);
      const steps = corners(costs).map(([round, cost]) => `H${x(round)}V${y(cost)}`);
      pen.rect(0, Math.round(height - 1.2 * em), width, 1, { fill: rule });
      pen.path(`M${x(first[0])},${y(first[1])}${steps.join("")}`, { stroke: accent, width: 2 });
      pen.circle(x(last[0]), y(last[1]), 4, { fill: accent });
      const size = 0.78 * em;
      if (last[1] !== first[1]) pen.text(whole(first[1]), 0, y(first[1]) - 0.65 * em, { size, fill: muted });
      const now = `${whole(last[1])} at round ${whole(last[0])}`;
      pen.text(now, width, height - 0.5 * em, { size, fill: ink, bold: true, align: "right" });
    },
  });
}

interface Props {
  costs: CostPoint[];
  meaning: string;
  children?: ComponentChildren;
}

export function CostCurve({ costs, meaning, children }: Props) {
  return (
    <Figure
      name="cost"
      title="Cost of the fit"
      note={
        <>
          {meaning} Lower is better. {children}
        </>
      }
      height="max(4rem, 8vh)"
      chart={useMemo(() => curve(costs), [costs])}
      table={() => ({ columns: ["Round", "Cost"], rows: corners(costs) })}
    />
  );
}
