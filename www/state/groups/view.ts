// What is chosen among the groups, and how the matrix shows them.
import { batch, computed, effect, signal } from "@preact/signals";
import { WHOLE } from "../../figure/window";
import { getMeasure } from "../../words/measure";
import { data } from "../store";
import { chosenNode, cursor, groupsView } from "../view";
import type { GroupsView } from "../view";
import { Bands } from "./bands";
import type { Side } from "./bands";
import { Blocks } from "./blocks";
import type { Cell } from "./blocks";
import { anchor, groupsFrame, interval } from "./shown";

type MatrixMode = "events" | "rows" | "columns" | "information";

export const matrixMode = signal<MatrixMode>("events");
export const matrixWindow = signal(WHOLE);
export const mapMode = signal<"groups" | "excess" | "partners">("groups");
export const periodsMode = signal<"shares" | "change">("change");
/** A moment of the period with which the one on show is compared: "all" time, or by default the period before. */
export const baseline = signal<number | "all" | undefined>(undefined);
/** The attribute by which a group's make-up is shown. */
export const makeUp = signal<string | undefined>(undefined);
const wantedSide = signal<Side>(0);

export const undirected = computed(() => data.value?.summary.direction === "undirected");
/** Whether each group is the same as a source and as a target. */
export const isShared = computed(() => groupsFrame.value?.is_shared ?? false);
export const measure = computed(() => getMeasure(data.value?.summary));
/** The axis whose groups the map and the group's page show. */
export const side = computed(() => (undirected.value ? 0 : wantedSide.value));
export const setSide = (next: Side) => (wantedSide.value = next);

export const bands = computed(() => {
  const frame = groupsFrame.value;
  return frame && ([Bands.of(frame.sources), Bands.of(frame.targets)] as const);
});
export const blocks = computed(
  () => groupsFrame.value && new Blocks(groupsFrame.value, interval.value, undirected.value),
);

/** The chosen block, or else the busiest. */
export const selected = computed((): Cell => {
  const of = (axis: Side) =>
    (anchor.value && bands.value?.[axis].groupOf(anchor.value[axis])) ?? blocks.value?.busiest[axis] ?? 0;
  return [of(0), of(1)];
});

export function chooseBlock([row, column]: Cell) {
  const [rows, columns] = bands.value!;
  batch(() => {
    chosenNode.value = undefined;
    anchor.value = [rows.firstNode(row), columns.firstNode(column)];
  });
}

export function chooseGroup(axis: Side, group: number) {
  const [row, column] = selected.value;
  batch(() => {
    chooseBlock(isShared.value ? [group, group] : axis === 0 ? [group, column] : [row, group]);
    setSide(axis);
  });
}

/** The moment that stands for a period. Its middle is the likeliest to stay in it while the cuts still move. */
export function middleOf(period: number) {
  const { starts } = groupsFrame.value!;
  return (starts[period]! + (starts[period + 1] ?? data.value!.overview.span[1])) / 2;
}

export const choosePeriod = (period: number | undefined) =>
  (cursor.value = period === undefined ? undefined : middleOf(period));

export function showGroups(view: GroupsView, period: number | undefined, block?: Cell) {
  batch(() => {
    groupsView.value = view;
    matrixWindow.value = WHOLE;
    choosePeriod(period);
    if (block) chooseBlock(block);
  });
}

// A node that is chosen, in either lens, chooses its groups.
effect(() => {
  const node = chosenNode.value;
  if (node === undefined) return;
  anchor.value = [node, node];
  const axes = bands.peek();
  if (axes && axes[side.peek()].groupOf(node) === undefined) setSide(side.peek() === 0 ? 1 : 0);
});

effect(() => {
  if (data.value) [matrixWindow.value, baseline.value] = [WHOLE, undefined];
});
