// Events laid out as one matrix for each stretch of time, with the nodes in their groups' order.
import type { Partitions } from "../../wasm/blocktide";

export type Row = [source: string, target: string, time: number];
export type Groups = string[][];

export interface Picture {
  sources: Groups;
  targets: Groups;
  /** Each has a count for each source, then target. */
  panels: { title: string; counts: number[][] }[];
}

/** Of a simulator's CSV, in which nothing is quoted. */
export function rowsOf(csv: string) {
  const lines = csv.trimEnd().split("\n").slice(1);
  return lines.map((line) => line.split(",")).map(([source, target, time]): Row => [source!, target!, Number(time)]);
}

const positions = (groups: Groups) => new Map(groups.flat().map((name, at) => [name, at]));

export function picture(
  rows: Row[],
  { source_clusters: sources, target_clusters: targets, time_cuts: cuts }: Partitions,
  titleOf: (interval: number) => string,
): Picture {
  const [down, across] = [positions(sources), positions(targets)];
  const panels = Array.from({ length: cuts.length + 1 }, (_, interval) => ({
    title: titleOf(interval),
    counts: Array.from(down, () => Array.from(across, () => 0)),
  }));
  for (const [source, target, time] of rows) {
    panels[cuts.filter((cut) => cut <= time).length]!.counts[down.get(source)!]![across.get(target)!]!++;
  }
  return { sources, targets, panels };
}
