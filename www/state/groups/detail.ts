// The detail at which a finished triclustering is shown, and the model that goes with it.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Simplification } from "../../engine/protocol";
import { askCore } from "../engine";
import { askLatest } from "../latest";
import { ended, runs } from "../store";
import { families, foundFamilies } from "./families";
import { shown, simplified } from "./shown";

const READABLE: Simplification = { limits: {} };

const chosen = signal<{ run: number; detail: Simplification } | undefined>(undefined);
const refitOf = signal<number | undefined>(undefined);
let lastView = 0;

/** What the user has asked for. Each new result opens at a level that can be read. */
export const detail = computed(() =>
  chosen.value && chosen.value.run === ended.groups.value ? chosen.value.detail : READABLE,
);
export const refitting = computed(() => refitOf.value !== undefined && refitOf.value === shown.value?.view);

export function setDetail(changes: Partial<Simplification>) {
  const run = ended.groups.value;
  if (run !== undefined) chosen.value = { run, detail: { ...detail.value, ...changes } };
}

// The readable model comes first, because its groups give all the others their colours.
const wanted = computed(() => (families.value?.run === ended.groups.value ? detail.value : READABLE));
const question = computed(() =>
  ended.groups.value === undefined ? undefined : { run: ended.groups.value, asked: wanted.value },
);

askLatest(question, async ({ run, asked }) => {
  const answer = await askCore((core) => core.simplify(run, ++lastView, asked));
  if (!answer || run !== ended.groups.value) return;
  batch(() => {
    if (families.value?.run !== run) foundFamilies(run, answer.frame ?? runs.groups.value!.frame!);
    simplified.value = { ...answer, run, asked };
  });
});

effect(() => {
  if (ended.groups.value === undefined) simplified.value = undefined;
});

export async function refit() {
  const merged = shown.value;
  if (!merged) return;
  refitOf.value = merged.view;
  const answer = await askCore((core) => core.refit(merged.run, ++lastView, merged.view));
  if (answer && shown.value === merged) simplified.value = { ...merged, ...answer, keptByMerging: merged.kept };
  if (refitOf.value === merged.view) refitOf.value = undefined;
}
