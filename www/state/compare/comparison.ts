// The two runs that are compared, and the way back to an earlier one.
import { computed } from "@preact/signals";
import type { FitSettings, Lens } from "../../engine/protocol";
import { askCore } from "../engine";
import { changeSettings } from "../fitting";
import { answerTo } from "../latest";
import { readAs } from "../opening";
import { same } from "../same";
import { data, files, settings } from "../store";
import { eachLens } from "../subject";
import { history, picked } from "./history";
import type { PastRun } from "./history";

/** The two that the user picked, or else the last two. */
export const compared = eachLens((lens) =>
  computed(() => {
    const all = history[lens].value;
    const [first, second] = picked[lens].value?.map((wanted) => all.find(({ number }) => number === wanted)) ?? [];
    const pair = [first ?? all.at(-2), second ?? all.at(-1)];
    return all.length < 2 ? undefined : (pair as [PastRun, PastRun]);
  }),
);

export function compare(lens: Lens, first: number, second: number) {
  picked[lens].value = [first, second];
}

/** For each axis that either run has. */
export const comparisons = eachLens((lens) => {
  // Labels last as long as their run, so a new name asks nothing again.
  const [firstLabels, secondLabels] = [0, 1].map((at) => computed(() => compared[lens].value?.[at]!.labels));
  const question = computed(() => firstLabels!.value && secondLabels!.value && compared[lens].peek());
  return answerTo(question, (pair) => {
    const side = ({ labels, ids: own }: PastRun, axis: number) => ({
      labels: labels[axis] ?? labels[0]!,
      ids: pair[0].ids === pair[1].ids ? undefined : own,
    });
    const axes = pair.some(({ labels }) => labels.length > 1) ? [0, 1] : [0];
    return askCore((core) =>
      Promise.all(axes.map((axis) => core.compareRuns(side(pair[0], axis), side(pair[1], axis)))),
    );
  });
});

const changesFor = (past: PastRun) =>
  Object.entries(past.settings).filter(([name, value]) => value !== settings.value[name as keyof FitSettings]);

export const hasOtherSettings = (past: PastRun) =>
  changesFor(past).length > 0 || !same(past.options, data.value?.input.options);

/** Reads and fits as an earlier run did. */
export async function goBackTo(past: PastRun) {
  const before = files.value;
  if (!same(past.options, data.value?.input.options)) await readAs(past.options);
  const changes = changesFor(past);
  if (changes.length > 0 && files.value === before) changeSettings(Object.fromEntries(changes));
}
