// The result on show in each lens.
import { computed } from "@preact/signals";
import type { ReadonlySignal } from "@preact/signals";
import type { Lens } from "../engine/protocol";
import type { Subject } from "../engine/results";
import { groupNames } from "./groups/names";
import { shown } from "./groups/shown";
import { roleNames } from "./roles/names";
import { ended } from "./store";

export function eachLens<T>(make: (lens: Lens) => T): Record<Lens, T> {
  return { groups: make("groups"), roles: make("roles") };
}

const view = computed(() => shown.value?.view);

/** Nothing while a fit is under way. */
export const subjects: Record<Lens, ReadonlySignal<Subject | undefined>> = {
  groups: computed(() =>
    view.value === undefined ? undefined : { lens: "groups", run: ended.groups.value!, view: view.value },
  ),
  roles: computed(() => (ended.roles.value === undefined ? undefined : { lens: "roles", run: ended.roles.value })),
};

/** What the groups of each axis, or the roles, are called. */
export const namesOnShow = (lens: Lens): string[][] => (lens === "groups" ? groupNames.value : [roleNames.value]);
