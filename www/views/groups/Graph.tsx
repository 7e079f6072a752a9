import { cross, max, range, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { Figure } from "../../figure/Figure";
import { graph } from "../../figure/graph";
import type { Disc } from "../../figure/graph";
import type { Side } from "../../state/groups/bands";
import type { Blocks } from "../../state/groups/blocks";
import { groupLabels, groupNames } from "../../state/groups/names";
import { periodNames } from "../../state/groups/periods";
import { interval } from "../../state/groups/shown";
import { blocks, chooseGroup, measure, selected, side } from "../../state/groups/view";
import type { Data } from "../../state/store";
import { nouns } from "../../words/nouns";
import { capital, counted, percent } from "../../words/numbers";
import { groupHues } from "./hues";

const MOST_GROUPS = 30;
const MOST_ARROWS = 60;

/** Whether the two axes have the same groups, so that one disc can stand for both. */
function alike({ rows, columns }: Blocks) {
  const whole = (row: number) => {
    const column = columns.groupOf(rows.firstNode(row));
    return (
      column !== undefined &&
      columns.size(column) === rows.size(row) &&
      rows.members(row).every((node) => columns.groupOf(node) === column)
    );
  };
  return rows.count === columns.count && range(rows.count).every(whole);
}

/** The groups as discs, and the period's events as arrows. */
export function Graph({ data: { summary } }: { data: Data }) {
  const [shown, names, labels, hues, period] = [
    blocks.value!,
    groupNames.value,
    groupLabels.value,
    groupHues.value,
    interval.value,
  ];
  const { rows, columns, undirected } = shown;
  const { noun, describe } = measure.value;
  const ring = useMemo(() => undirected || alike(shown), [rows, columns]);
  const { chart, links, total } = useMemo(() => {
    // By their events over all time, so that the discs stay where they are from period to period.
    const busiest = (axis: Side) => {
      const { count, events } = axis ? columns : rows;
      return range(count)
        .sort((a, b) => events[b]! - events[a]!)
        .slice(0, MOST_GROUPS)
        .sort((a, b) => a - b);
    };
    const sources = busiest(0);
    const targets = ring ? sources.map((row) => columns.groupOf(rows.firstNode(row))!) : busiest(1);
    const groups = [
      ...sources.map((group) => [0, group] as const),
      ...(ring ? [] : targets.map((group) => [1, group] as const)),
    ];
    const heaviest = max(groups, ([axis, group]) => shown.sums[axis][group]!)! || 1;
    const discs = groups.map(([axis, group]): Disc => ({
      name: labels[axis][group]!,
      colour: hues[axis][group]!,
      size: shown.sums[axis][group]! / heaviest,
      side: ring ? undefined : axis,
      lines: [names[axis][group]!, capital(describe(shown.sums[axis][group]!))],
      choose: () => chooseGroup(axis, group),
    }));
    const strongest = cross(range(sources.length), range(targets.length))
      .map(([from, to]) => ({
        from,
        to,
        row: sources[from]!,
        column: targets[to]!,
        events: shown.events(sources[from]!, targets[to]!),
      }))
      .filter(({ from, to, events }) => events > 0 && !(undirected && to < from))
      .sort((a, b) => b.events - a.events)
      .slice(0, MOST_ARROWS);
    const arrows = strongest.map(({ from, to, events }) => ({
      from,
      to: ring ? to : sources.length + to,
      weight: events / strongest[0]!.events,
    }));
    const chosen = () =>
      groups.findIndex(([axis, group]) => axis === (ring ? 0 : side.value) && group === selected.value[axis]);
    const all =
      (sum(shown.sums[0]) + (undirected ? sum(range(rows.count), (row) => shown.events(row, row)) : 0)) /
      (undirected ? 2 : 1);
    return { chart: graph({ discs, arrows, directed: !undirected, chosen }), links: strongest, total: all };
  }, [shown, names, hues]);

  const [source, target] = nouns(summary);
  const notes = [
    !ring && `Groups of ${source}s on the left, and of ${target}s on the right.`,
    Math.max(rows.count, columns.count) > MOST_GROUPS &&
      `These are the ${MOST_GROUPS} busiest${ring ? " groups" : " a side"}.`,
    links.length > 0 &&
      `The ${counted(links.length, undirected ? "line" : "arrow")} ${links.length > 1 ? "hold" : "holds"} ${percent(sum(links, ({ events }) => events) / total)} of the ${noun}.`,
  ];
  return (
    <Figure
      name="graph"
      title={`The graph of groups${period === undefined ? "" : `, ${periodNames.value[period]}`}`}
      note={notes.filter(Boolean).join(" ")}
      chart={chart}
      legend={[
        {
          note: `A disc’s area and a line’s width stand for ${noun}. The widest line has ${describe(links[0]?.events ?? 0)}.`,
        },
      ]}
      table={() => ({
        columns: ["From", "To", capital(noun)],
        rows: links.map(({ row, column, events }) => [names[0][row]!, names[1][column]!, events]),
      })}
    />
  );
}
