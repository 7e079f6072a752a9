import { max } from "d3-array";
import { palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import { textWidth } from "../../../figure/pen";
import type { Chart } from "../../../figure/scene";
import type { CostTerms } from "../../../wasm/blocktide";
import { nats } from "../../words";
import type { Bills } from "./experiments";

const TERMS: [term: keyof CostTerms, name: string, meaning: string][] = [
  ["groups", "Groups", "How many groups and intervals there are, and who is in which group"],
  ["counts", "Cell counts", "How many events each cell has"],
  ["degrees", "Node counts", "How each group’s events are shared among its nodes"],
  ["cells", "Which cell", "Which cell each event is in"],
  ["nodes", "Which nodes", "Which two nodes of those groups it joins"],
  ["order", "Which moment", "Where it comes within its interval"],
];

const linesOf = ({ model, oneCell }: Bills) => [
  ...TERMS.map(([term, name, meaning]) => ({ name, meaning, cost: model.terms[term], plain: oneCell.terms[term] })),
  { name: "Total", meaning: "The length of the whole message", cost: model.cost, plain: oneCell.cost },
];

function bill(bills: Bills): Chart {
  const lines = linesOf(bills);
  const reach = max(lines, ({ cost, plain }) => Math.abs(cost - plain)) || 1;
  return ({ width, height, em }) => {
    const { ink, muted, mark, accent, rule } = palette.value;
    const [size, pitch] = [0.82 * em, height / (lines.length + 1)];
    const costs = textWidth("Which moment", size) + 3.8 * em;
    const [middle, half] = [(costs + width) / 2, (width - costs) / 2 - 0.8 * em];
    const yOf = (at: number) => (at + 1.5) * pitch;
    return {
      draw(pen) {
        pen.text("Nats", costs, pitch / 2, { size, fill: muted, align: "right" });
        pen.text("Against one cell", middle, pitch / 2, { size, fill: muted, align: "center" });
        pen.path(`M${middle},${pitch}V${height}M0,${height - pitch}H${width}`, { stroke: rule });
        lines.forEach(({ name, cost, plain }, at) => {
          const [y, more, bold] = [yOf(at), cost - plain, at === TERMS.length];
          const [length, dearer] = [(half * Math.abs(more)) / reach, more > 0];
          pen.text(name, 0, y, { size, fill: ink, bold });
          pen.text(Math.abs(cost).toFixed(1), costs, y, { size, fill: ink, bold, align: "right" });
          if (Math.abs(more) < 0.05) return;
          pen.rect(dearer ? middle : middle - length, y - 0.3 * pitch, length, 0.6 * pitch, {
            fill: dearer ? mark : accent,
          });
          pen.text(`${dearer ? "+" : "−"}${Math.abs(more).toFixed(1)}`, middle + (dearer ? -5 : 5), y, {
            size,
            bold,
            fill: dearer ? mark : accent,
            align: dearer ? "right" : "left",
          });
        });
      },
      spots: {
        count: lines.length,
        indexAt: (_, y) => (lines[Math.floor(y / pitch) - 1] ? Math.floor(y / pitch) - 1 : undefined),
        get(at) {
          const { meaning, cost, plain } = lines[at]!;
          return {
            x: costs,
            y: yOf(at),
            lines: [meaning, `${nats(cost)}, against ${nats(plain)} with one cell`],
            outline: (pen) => pen.rect(0, yOf(at) - pitch / 2, width, pitch, { fill: ink, opacity: 0.07 }),
          };
        },
      },
    };
  };
}

/** Each term of a model's cost, beside the one-cell model's. */
export function BillFigure({ name, title, bills }: { name: string; title: string; bills: Bills }) {
  return (
    <Figure
      name={name}
      title={title}
      note="Three lines for the model, then three for the events."
      chart={bill(bills)}
      table={() => ({
        columns: ["Term", "This model", "One cell"],
        rows: linesOf(bills).map((line) => [line.name, line.cost, line.plain]),
      })}
    />
  );
}
