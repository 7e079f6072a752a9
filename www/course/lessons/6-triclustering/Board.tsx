import { minIndex } from "d3-array";
import { hue, inkOn, palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import type { Chart } from "../../../figure/scene";
import type { Row } from "../../lab/picture";
import { cuts, EVENTS, labels, MOST_GROUPS, moveCut, moveOn, NODES } from "./attempt";

const LANES = ([0, 1] as const).flatMap((axis) => NODES[axis].map((name, node) => ({ axis, name, node })));

function board(rows: Row[]): Chart {
  const [groups, ranks] = [labels.map((setting) => setting.value), cuts.value];
  const colourOf = (axis: 0 | 1, name: string) => hue(groups[axis]![NODES[axis].indexOf(name)]! + MOST_GROUPS * axis);
  return ({ width, height, em }) => {
    const { ink, muted, empty, paper, mark } = palette.value;
    const [size, left, head] = [0.8 * em, 2.8 * em, 1.4 * em];
    const pitch = (height - 2 * head) / LANES.length;
    const across = (width - left - 2) / EVENTS;
    const topOf = (lane: number) => head * (1 + LANES[lane]!.axis) + lane * pitch;
    const xOf = (rank: number) => left + (rank - 1) * across;
    return {
      draw(pen) {
        pen.text("Sources", 0, head / 2, { size, fill: muted });
        pen.text("Targets", 0, topOf(NODES[0].length) - head / 2, { size, fill: muted });
        LANES.forEach(({ axis, name }, lane) => {
          const [top, colour] = [topOf(lane), colourOf(axis, name)];
          pen.rect(0, top + 1, left - 0.5 * em, pitch - 2, { fill: colour });
          pen.text(name, (left - 0.5 * em) / 2, top + pitch / 2, {
            size,
            bold: true,
            fill: inkOn(colour),
            align: "center",
          });
          pen.rect(left, top + 1, width - left - 2, pitch - 2, { fill: empty });
          const other = axis === 0 ? 1 : 0;
          for (const row of rows.filter((each) => each[axis] === name))
            pen.rect(xOf(row[2]), top + 2, Math.max(1, across - 0.4), pitch - 4, { fill: colourOf(other, row[other]) });
        });
        for (const rank of ranks) {
          pen.path(`M${xOf(rank)},${head / 2}V${height}`, { stroke: ink, width: 2 });
          pen.circle(xOf(rank), head / 2, 0.45 * em, { fill: paper, stroke: ink, width: 2 });
        }
      },
      // A scene that takes drags keeps a finger from scrolling the page.
      drag:
        ranks.length === 0
          ? undefined
          : (x, _, dx) => {
              if (x < left - em) return;
              moveCut(
                minIndex(cuts.value, (rank) => Math.abs(xOf(rank) - (x - dx))),
                1 + (x - left) / across,
              );
            },
      spots: {
        count: LANES.length,
        indexAt(x, y) {
          const lane = LANES.findIndex((_, at) => y >= topOf(at) && y < topOf(at) + pitch);
          return lane < 0 || x > left ? undefined : lane;
        },
        get(lane) {
          const { axis, name, node } = LANES[lane]!;
          return {
            x: left,
            y: topOf(lane) + pitch / 2,
            lines: [
              `${axis ? "Target" : "Source"} ${name}, in group ${groups[axis]![node]! + 1}`,
              "Click or press Enter to move it on",
            ],
            outline: (pen) => pen.rect(1, topOf(lane), width - 2, pitch, { stroke: mark, width: 1.5 }),
            choose: () => moveOn(axis, node),
          };
        },
      },
    };
  };
}

/** The events along time, with the nodes and the cuts as handles. */
export function Board({ rows }: { rows: Row[] }) {
  return (
    <Figure
      name="board"
      title="Your model"
      note="Click a name to change its group, and drag the cuts. Time runs to the right. A tick is an event, in the colour of the group at its other end."
      chart={board(rows)}
      table={() => ({ columns: ["Source", "Target", "Rank"], rows })}
    />
  );
}
