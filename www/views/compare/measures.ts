// Each statistic on a line of its own from zero: the simulated range as a bar, and the real value as a dot.
import { scaleLinear } from "d3-scale";
import { palette } from "../../figure/colours";
import { textWidth } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import type { Compared } from "../../wasm/blocktide";
import { simulatedRange, STATISTICS } from "../../words/comparing";

export function measures(statistics: Compared[]): Chart {
  return ({ width, height, em }) => {
    const { ink, rule, bar, accent, mark, paper } = palette.value;
    const [step, size] = [Math.min(5.2 * em, height / statistics.length), 0.8 * em];
    const rows = statistics.map((compared, at) => ({
      ...compared,
      ...STATISTICS[compared.statistic],
      range: simulatedRange(compared),
      x: scaleLinear([0, 1.1 * Math.max(compared.real, compared.high) || 1], [0.4 * em, width]),
      y: at * step + 2.1 * em,
    }));
    return {
      draw(pen) {
        for (const { title, format, real, low, mean, high, range, verdict, x, y } of rows) {
          const misses = verdict === "higher" || verdict === "lower";
          const label = (text: string, at: number, middle: number, fill: string, least = 0, bold = false) => {
            const half = textWidth(text, size, bold) / 2;
            const centre = Math.min(width - half, Math.max(least + half, at));
            pen.text(text, centre, middle, { size, fill, bold, align: "center" });
          };
          pen.text(title, 0, y - 0.95 * em, { size: 0.88 * em, fill: ink });
          pen.rect(0, Math.round(y), width, 1, { fill: rule });
          const length = Math.max(4, x(high) - x(low));
          pen.rect((x(low) + x(high) - length) / 2, y - 0.42 * em, length, 0.84 * em, { fill: bar });
          pen.circle(x(real), y, 0.3 * em, { fill: misses ? mark : ink, stroke: paper, width: 1 });
          const after = textWidth(title, 0.88 * em) + 0.7 * em;
          label(`real ${format(real)}`, x(real), y - 0.95 * em, misses ? mark : ink, after, true);
          label(`simulated ${range}`, x(mean), y + em, accent);
        }
      },
      spots: {
        count: rows.length,
        indexAt: (_, y) => (rows[Math.floor(y / step)] ? Math.floor(y / step) : undefined),
        get(at) {
          const { meaning, format, real, range, x, y } = rows[at]!;
          return {
            x: x(real),
            y,
            lines: [meaning, `Real: ${format(real)}`, `Simulated: ${range}`],
            outline: (pen) => pen.circle(x(real), y, 0.5 * em, { stroke: ink, width: 1.5 }),
          };
        },
      },
    };
  };
}
