// The ended runs on the same files.
import { computed, effect, signal, untracked } from "@preact/signals";
import { sum } from "d3-array";
import type { FitSettings, Lens } from "../../engine/protocol";
import type { GridKind, ReadOptions } from "../../wasm/blocktide";
import { askCore } from "../engine";
import { shown } from "../groups/shown";
import { ids } from "../names";
import { same } from "../same";
import { data, files, NO_CHECKS, runs, settings } from "../store";
import { eachLens, namesOnShow, subjects } from "../subject";

const MOST_RUNS = 12;
/** Over a lens's runs. The last two are kept whatever their size. */
const MOST_NODES = 1_000_000;

export interface PastRun {
  /** From 1, for each lens. A repeat with the same result keeps its number. */
  number: number;
  /** The store's id of the run that last gave this result. */
  run: number;
  /** Those that matter to its lens. */
  settings: Partial<FitSettings>;
  options: ReadOptions;
  stopped: boolean;
  continued: boolean;
  /** Source groups, target groups and periods; or roles and snapshots. */
  shape: number[];
  /** For groups, the criterion that was used, and whether both axes have one partition. */
  kind?: GridKind;
  /** The cost, or for roles the BIC. */
  score: number;
  ids: string[];
  nodeNames: string[];
  /** For each axis, each node's group in the full model, or its main role. */
  labels: Int32Array[];
  names: string[][];
}

export const history = eachLens(() => signal<PastRun[]>([]));
/** The numbers of the two runs that the user chose to compare. A new run clears it. */
export const picked = eachLens(() => signal<[first: number, second: number] | undefined>(undefined));

const endedIds = eachLens((lens) => computed(() => subjects[lens].value?.run));

/** The run whose result is on show. */
export const currentRun = eachLens((lens) =>
  computed(() => history[lens].value.find(({ run }) => run === endedIds[lens].value)),
);

function described(lens: Lens) {
  const { seed, effort, criterion } = settings.value;
  if (lens === "groups") {
    const frame = runs.groups.value!.frame!;
    const [kind, names] = [
      { criterion: frame.criterion, is_shared: frame.is_shared },
      [frame.sources.names, frame.targets.names],
    ];
    return { settings: { seed, effort, criterion }, kind, shape: frame.shape, score: frame.cost, names };
  }
  const { roles, periods, bic } = runs.roles.value!.frame!;
  const chosen = Object.fromEntries(Object.entries(settings.value).filter(([name]) => !(name in NO_CHECKS)));
  return { settings: chosen, shape: [roles, periods.length], score: bic, names: namesOnShow(lens) };
}

async function record(lens: Lens, run: number) {
  const [{ input, overview }, { phase, earlierCost }] = [data.value!, runs[lens].value!];
  const ended = {
    ...described(lens),
    run,
    options: input.options,
    stopped: phase === "stopped",
    continued: earlierCost !== undefined,
    ids: ids.value,
    nodeNames: overview.names,
  };
  const labels = await askCore((core) => core.labels({ lens, run }));
  if (!labels || input.files !== files.value) return;
  const earlier = history[lens].value;
  const key = (of: Pick<PastRun, "settings" | "options" | "score" | "shape">) => [
    of.settings,
    of.options,
    of.score,
    of.shape,
  ];
  const repeated = earlier.find((past) => same(key(past), key(ended)));
  if (repeated) {
    history[lens].value = earlier.map((past) => (past === repeated ? { ...past, run } : past));
    return;
  }
  const kept = [...earlier, { ...ended, labels, number: (earlier.at(-1)?.number ?? 0) + 1 }].slice(-MOST_RUNS);
  while (kept.length > 2 && sum(kept, (past) => past.ids.length) > MOST_NODES) kept.shift();
  history[lens].value = kept;
  picked[lens].value = undefined;
}

function follow(lens: Lens) {
  effect(() => void (files.value, (history[lens].value = []), (picked[lens].value = undefined)));
  effect(() => {
    const run = endedIds[lens].value;
    if (run !== undefined) untracked(() => void record(lens, run));
  });
  // A run keeps the names that its full model last had on show.
  effect(() => {
    const current = currentRun[lens].value;
    if (!current || (lens === "groups" && shown.value?.frame)) return;
    const names = namesOnShow(lens);
    if (same(names, current.names)) return;
    history[lens].value = history[lens].peek().map((past) => (past === current ? { ...past, names } : past));
  });
}

export const recordRuns = () => void eachLens(follow);
