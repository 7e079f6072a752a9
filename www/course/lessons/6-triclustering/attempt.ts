// The reader's own model of the example.
import { groups, sort } from "d3-array";
import type { Partitions } from "../../../wasm/blocktide";
import { lessonSetting } from "../../settings";

export const SCALE = 8;
export const EVENTS = 50 * SCALE;
export const NODES: [string[], string[]] = [[..."123456"], [..."abcdefgh"]];
export const [MOST_GROUPS, MOST_CUTS] = [4, 4];

const within = (low: number, high: number) => (value: number) =>
  Number.isInteger(value) && value >= low && value <= high;

function labelSetting(name: string, nodes: readonly string[]) {
  const isSound = (labels: number[]) => labels.length === nodes.length && labels.every(within(0, MOST_GROUPS - 1));
  return lessonSetting(
    name,
    nodes.map(() => 0),
    isSound,
  );
}

/** Each source's group, and each target's. */
export const labels = [labelSetting("sources", NODES[0]), labelSetting("targets", NODES[1])] as const;
/** The rank of the first event after each cut. They are in no order, so that one can be dragged past another. */
export const cuts = lessonSetting<number[]>(
  "cuts",
  [],
  (all) => all.length <= MOST_CUTS && all.every(within(2, EVENTS)),
);

export function moveOn(axis: 0 | 1, node: number) {
  labels[axis].value = labels[axis].value.map((label, at) => (at === node ? (label + 1) % MOST_GROUPS : label));
}

export function moveCut(cut: number, to: number) {
  cuts.value = cuts.value.map((rank, at) => (at === cut ? Math.max(2, Math.min(EVENTS, Math.round(to))) : rank));
}

/** Halves the longest interval. */
export function addCut() {
  const edges = [1, ...sort(cuts.value), EVENTS + 1];
  const [longest] = sort(
    edges.slice(1).map((end, at) => [edges[at]!, end] as const),
    ([start, end]) => start - end,
  );
  cuts.value = [...cuts.value, Math.round((longest![0] + longest![1]) / 2)];
}

export function attempt(): Partitions {
  const clusters = (axis: 0 | 1) =>
    groups(NODES[axis], (_, at) => labels[axis].value[at]).map(([, members]) => members);
  return { source_clusters: clusters(0), target_clusters: clusters(1), time_cuts: sort(new Set(cuts.value)) };
}

export function adopt({ source_clusters, target_clusters, time_cuts }: Partitions) {
  [source_clusters, target_clusters].forEach((clusters, axis) => {
    labels[axis]!.value = NODES[axis]!.map((name) => clusters.findIndex((members) => members.includes(name)));
  });
  cuts.value = time_cuts;
}
