// What goes with a fit of roles: its details once it has ended, and the sweep.
import { batch, computed, effect, signal } from "@preact/signals";
import type { RolesDetails, Swept } from "../../wasm/blocktide";
import { askCore } from "../engine";
import { changeSettings } from "../fitting";
import { data, ended, NO_CHECKS, runs, settings } from "../store";
import type { Data } from "../store";

const fetched = signal<{ run: number; details: RolesDetails } | undefined>(undefined);

/** The intervals and findings of the picture on show. */
export const details = computed(() => {
  const [run, last] = [runs.roles.value, fetched.value];
  if (!run || !last) return undefined;
  return last.run === run.id || (last.run === run.checks && run.phase !== "stopped") ? last.details : undefined;
});

async function fetchDetails(run: number) {
  const found = await askCore((core) => core.details(run, data.peek()?.input.truth));
  if (found) fetched.value = { run, details: found };
}

effect(() => {
  if (ended.roles.value !== undefined) void fetchDetails(ended.roles.value);
});

/** The settings on which a sweep depends. */
const sweptWith = computed(() => JSON.stringify({ ...settings.value, ...NO_CHECKS, roles: "auto" }));
const kept = signal<{ of: Data | undefined; settings: string; sweep: Swept[] } | undefined>(undefined);

/** The fit's own sweep, or the one from which its number of roles was picked. */
export const sweep = computed(() => {
  if (settings.value.roles === "auto") return runs.roles.value?.frame?.sweep ?? [];
  const last = kept.value;
  return last && last.of === data.value && last.settings === sweptWith.value ? last.sweep : [];
});

export function pickFromSweep(roles: number) {
  batch(() => {
    kept.value = { of: data.value, settings: sweptWith.value, sweep: sweep.value };
    changeSettings({ roles });
  });
}
