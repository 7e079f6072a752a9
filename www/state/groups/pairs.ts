// Keeps the single pairs of the matrix's window and period, when they are few enough to draw.
import { computed, signal } from "@preact/signals";
import { askCore } from "../engine";
import { askLatest } from "../latest";
import { data, hasEvents } from "../store";
import type { Data } from "../store";
import { groupsFrame, interval } from "./shown";
import { bands, matrixWindow } from "./view";

/** Beyond these, a node has less than a pixel, or the dots take longer to draw than a frame lasts. */
const MOST_NODES = 600;
const MOST_PAIRS = 25_000;

const fetched = signal<{ of: Data; pairs: Uint32Array } | undefined>(undefined);

// As separate numbers, so that a new frame with the same period asks for nothing.
const start = computed(() => (interval.value === undefined ? -Infinity : groupsFrame.value!.starts[interval.value]!));
const end = computed(() => {
  if (interval.value === undefined) return Infinity;
  const { starts, wraps } = groupsFrame.value!;
  return starts[interval.value + 1] ?? (wraps ? starts[0]! : Infinity);
});

/** The nodes of the rows and the columns in view, or no list if all are wanted. */
const inView = computed((): [Uint32Array, Uint32Array] | "all" | undefined => {
  const [summary, { x, y, size }] = [data.value?.summary, matrixWindow.value];
  if (!summary || !hasEvents.value) return undefined;
  if (size === 1) return Math.max(summary.sources, summary.targets) <= MOST_NODES ? "all" : undefined;
  const [rows, columns] = [bands.value?.[0].between(y, y + size), bands.value?.[1].between(x, x + size)];
  return rows && columns && Math.max(rows.length, columns.length) <= MOST_NODES
    ? [rows.slice(), columns.slice()]
    : undefined;
});

/** Source, target and count of each pair, in one flat array. */
export const pairs = computed(() =>
  inView.value && fetched.value?.of === data.value ? fetched.value?.pairs : undefined,
);

const wish = computed(() => inView.value && { of: data.value!, from: start.value, to: end.value, nodes: inView.value });

askLatest(wish, async ({ of, from, to, nodes }) => {
  const found = await askCore((core) => core.pairs(from, to, nodes === "all" ? undefined : nodes));
  fetched.value = found && found.length <= 3 * MOST_PAIRS ? { of, pairs: found } : undefined;
});
