// The triclustering on show: its level of detail, its period and its chosen cell.
import { computed, signal } from "@preact/signals";
import type { Frames, Simplification, Simplified } from "../../engine/protocol";
import { ended, runs } from "../store";
import { cursor } from "../view";

/** A finished triclustering at the detail that is on show. */
export interface Shown extends Simplified {
  run: number;
  asked: Simplification;
  /** After a refit, the information that was kept before it. */
  keptByMerging?: number;
}

/** A cell of the matrix, held by a node on each axis so that it outlasts a regrouping. */
type Anchor = [source: number, target: number];

export const simplified = signal<Shown | undefined>(undefined);
export const shown = computed(() => (simplified.value?.run === ended.groups.value ? simplified.value : undefined));
export const groupsFrame = computed(() => shown.value?.frame ?? runs.groups.value?.frame);

export const anchor = signal<Anchor | undefined>(undefined);

export function periodAt({ starts, wraps }: Frames["groups"], time: number) {
  const begun = starts.filter((start) => start <= time).length;
  return begun > 0 ? begun - 1 : wraps ? starts.length - 1 : 0;
}

export const interval = computed(() => {
  const [frame, time] = [groupsFrame.value, cursor.value];
  return !frame || time === undefined || frame.starts.length === 1 ? undefined : periodAt(frame, time);
});
