// The names that the user has given. Each is anchored to a member, so that it outlasts a new fit of the same files.
import { computed, effect, signal } from "@preact/signals";
import { data, files } from "./store";

export interface GivenName {
  /** Groups of a shared partition are all "sources". */
  of: "sources" | "targets" | "roles";
  name: string;
  /** The id of its most typical member. */
  member: string;
  /** A group's number of members. A group of less than half or more than twice that is another. */
  size?: number;
}

export const givenNames = signal<GivenName[]>([]);

effect(() => void (files.value, (givenNames.value = [])));

/** Each node's id, which unlike its number is the same in every reading. */
export const ids = computed(() => data.value?.overview.ids ?? data.value?.overview.names ?? []);
