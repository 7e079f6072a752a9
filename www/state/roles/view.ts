// How the roles are being looked at.
import { batch, computed, signal } from "@preact/signals";
import { maxIndex } from "d3-array";
import { runs } from "../store";
import { chosenNode, cursor, rolesView } from "../view";
import type { RolesView } from "../view";

export const actorOrder = signal<"activity" | "role" | "change">("activity");
/** Whether the list of changes counts falling silent and starting to link, or only moves between active roles. */
export const changeKind = signal<"changes" | "switches">("changes");
/** The lines in the space of mixes. Where no truth is known, "truth" shows the paths. */
export const spaceLines = signal<"truth" | "paths" | "none">("truth");

/** The snapshot whose period holds the time cursor, or in a gap the one before. Undefined for all time. */
export const snapshot = computed(() => {
  const [periods, time] = [runs.roles.value?.frame?.periods, cursor.value];
  if (!periods || time === undefined) return undefined;
  return Math.max(0, periods.filter(({ start }) => start <= time).length - 1);
});

/** For a view of one snapshot, which without a cursor shows the one with the most links. */
export const oneSnapshot = computed(() => snapshot.value ?? maxIndex(runs.roles.value?.frame?.links ?? [0]));

export function showSnapshot(at: number | undefined) {
  cursor.value = at === undefined ? undefined : runs.roles.value?.frame?.periods[at]?.start;
}

/** Opens a view. An actor or a snapshot that is not given stays as it is. */
export function showRoles(view: RolesView, { actor, at }: { actor?: number; at?: number } = {}) {
  batch(() => {
    rolesView.value = view;
    if (actor !== undefined) chosenNode.value = actor;
    if (at !== undefined) showSnapshot(at);
  });
}
