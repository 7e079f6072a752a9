import { max, range } from "d3-array";
import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { panels } from "../../figure/panels";
import { textWidth } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import { useChanges } from "../../state/groups/answers";
import { periodNames } from "../../state/groups/periods";
import { groupsFrame, interval } from "../../state/groups/shown";
import { bands, choosePeriod, measure, periodsMode } from "../../state/groups/view";
import { Switch } from "../../widgets/Switch";
import { capital, counted, percent } from "../../words/numbers";
import { groupHues } from "./hues";
import { blockTable } from "./MatrixFigure";
import { byChange, byShare, largestChange } from "./shading";

const MODES = [
  ["change", "Against all time"],
  ["shares", "Shares"],
] as const;

/** Every period's matrix, side by side. */
export function Periods() {
  const [names, [rows, columns], hues, { volumes }, mode] = [
    periodNames.value,
    bands.value!,
    groupHues.value,
    groupsFrame.value!,
    periodsMode.value,
  ];
  const { noun } = measure.value;
  const changes = useChanges(range(names.length).map((period) => [undefined, period]))?.answer;
  const shadings = useMemo(() => {
    const all = changes ?? [];
    // One scale for all, which a period of very few events does not get to set.
    const telling = all.filter((_, period) => volumes[period]! >= max(volumes)! / 50);
    const most = max(telling, mode === "change" ? largestChange : ({ after }) => max(after)!)!;
    return all.map((change) =>
      mode === "change"
        ? byChange(change, columns.count, most)
        : byShare((row, column) => change.after[row * columns.count + column]!, most, `the period’s ${noun}`),
    );
  }, [changes, mode, palette.value]);

  const chart = useMemo(
    (): Chart => (room) => {
      const { ink, mark } = palette.value;
      const { boxes, indexAt, across } = panels(shadings.length, room, 1.15);
      const [size, strip] = [Math.min(0.85 * room.em, Math.max(0.65 * room.em, (boxes[0]?.width ?? 0) / 9)), 5];
      const frame = (period: number) => {
        const { left, top, width, height } = boxes[period]!;
        return [left - 2, top - 2, width + 4, height + 4] as const;
      };
      return {
        draw(pen) {
          boxes.forEach((whole, period) => {
            const box = {
              left: whole.left + strip,
              top: whole.top + strip,
              width: whole.width - strip,
              height: whole.height - strip,
            };
            const [xs, ys] = [
              columns.edges.map((at) => box.left + at * box.width),
              rows.edges.map((at) => box.top + at * box.height),
            ];
            const name = capital(names[period]!);
            pen.text(
              textWidth(name, size) > whole.width + 6 ? name.split(" to ")[0]! : name,
              whole.left,
              whole.top - 0.75 * size,
              {
                size,
                fill: ink,
                room: whole.width + 6,
              },
            );
            pen.grid({ xs, ys, ...shadings[period]! }, box);
            pen.grid({ xs, ys: [whole.top, box.top - 2], shades: hues[1], shadeOf: (_, column) => column }, whole);
            pen.grid({ xs: [whole.left, box.left - 2], ys, shades: hues[0], shadeOf: (row) => row }, whole);
          });
        },
        mark: (pen) => boxes[interval.value ?? -1] && pen.rect(...frame(interval.value!), { stroke: mark, width: 2.5 }),
        spots: {
          count: boxes.length,
          columns: across,
          indexAt,
          get: (period) => ({
            x: boxes[period]!.left + boxes[period]!.width / 2,
            y: boxes[period]!.top + boxes[period]!.height / 2,
            lines: [
              capital(names[period]!),
              counted(volumes[period]!, "event"),
              `${percent(changes![period]!.moved)} of ${noun === "events" ? "them go" : "their weight goes"} elsewhere than usual`,
            ],
            outline: (pen) => pen.rect(...frame(period), { stroke: ink }),
            choose: () => choosePeriod(period),
          }),
        },
      };
    },
    [shadings, hues],
  );

  function table() {
    const tables = shadings.map(blockTable);
    return {
      columns: ["Period", ...(tables[0]?.columns ?? [])],
      rows: tables.flatMap((each, at) => each.rows.map((row) => [names[at]!, ...row])),
    };
  }
  return (
    <Figure
      name="periods"
      title="The matrix in each period"
      note={
        mode === "change"
          ? `Blue blocks have more of a period’s ${noun} than they usually do.`
          : `Each block’s share of a period’s ${noun}.`
      }
      chart={chart}
      table={table}
      legend={shadings[0]?.legend}
      controls={
        <Switch
          label="What the colours show"
          value={mode}
          options={MODES}
          onChange={(to) => (periodsMode.value = to)}
        />
      }
    />
  );
}
