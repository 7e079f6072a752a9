// The new nodes of a later file, placed in the groups of the full model.
import { computed, signal } from "@preact/signals";
import type { Assignments } from "../../wasm/blocktide";
import { askCore } from "../engine";
import { saveFile } from "../save";
import { ended } from "../store";

interface Placing {
  run: number;
  name: string;
  assignments?: Assignments;
  failure?: string;
}

const last = signal<Placing | undefined>(undefined);

export const placing = computed(() => (last.value?.run === ended.groups.value ? last.value : undefined));

export async function place(files: File[]) {
  const run = ended.groups.value;
  if (run === undefined || !files[0]) return;
  const begun = (last.value = { run, name: files[0].name });
  let failure: string | undefined;
  const assignments = await askCore(
    (core) => core.assign(run, files),
    (message) => (failure = message),
  );
  if (last.value === begun) last.value = { ...begun, assignments, failure };
}

export function downloadPlacing() {
  const { name, assignments } = placing.value!;
  // A node without a group has a null one, as on the command line.
  const json = JSON.stringify(assignments, (_, value: unknown) => value ?? null);
  saveFile(new Blob([json], { type: "application/json" }), "placed.json", name);
}
