// What is being looked at.
import { effect, signal } from "@preact/signals";
import { data } from "./store";

export type GroupsView = "matrix" | "periods" | "changes" | "graph" | "group" | "map" | "checks" | "runs";
export type RolesView = "actors" | "relations" | "space" | "time" | "network" | "actor" | "checks" | "runs";

export const groupsView = signal<GroupsView>("matrix");
export const rolesView = signal<RolesView>("actors");
/** The moment whose period is on show, or undefined for all time. */
export const cursor = signal<number | undefined>(undefined);
/** The node that both lenses have selected. */
export const chosenNode = signal<number | undefined>(undefined);
/** What is typed in the search box. */
export const search = signal("");

let files: Blob[] | undefined;

// Each reading numbers the nodes anew. Other files also begin at the first views.
effect(() => {
  const next = data.value?.input.files;
  chosenNode.value = undefined;
  if (next === files) return;
  files = next;
  [groupsView.value, rolesView.value, search.value] = ["matrix", "actors", ""];
});
