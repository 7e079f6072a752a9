// Draws data, fits it and marks the fit. This runs in the lab's worker.
import { Dataset, simulate } from "../../wasm/blocktide";
import type {
  Bursty,
  CriterionChoice,
  Drifting,
  GroupsModel,
  GroupsSettings,
  Partitions,
  Planted,
  RolesKind,
  Simulator,
} from "../../wasm/blocktide";
import { picture, rowsOf } from "./picture";

/** Hands a value of the core's to `use`, and frees it afterwards. */
export function using<Value extends { free(): void }, Answer>(value: Value, use: (value: Value) => Answer) {
  try {
    return use(value);
  } finally {
    value.free();
  }
}

// A tiny draw can look one-way by chance, and the reader would then ask which it is.
export const read = (csv: string) => Dataset.read([new Blob([csv])], { direction: "directed" }, () => {});

/** The lessons teach MODL, so that is the criterion unless `overrides` name another. */
export function searched(dataset: Dataset, overrides: GroupsSettings = {}) {
  const settings: GroupsSettings = { criterion: "modl", ...overrides };
  return using(dataset.searchGroups(settings, 0), (search) => {
    while (search.step());
    return dataset.groupsModel(settings, [search.found()]);
  });
}

export function resultOf(model: GroupsModel) {
  const { source_clusters, target_clusters, time_cuts, cost, gain, shape } = JSON.parse(model.json()) as Partitions & {
    cost: number;
    gain: number;
    shape: [number, number, number];
  };
  return { partitions: { source_clusters, target_clusters, time_cuts }, cost, gain, shape };
}

/** With more intervals than this, a picture has one panel for all time. */
const MAX_PANELS = 16;

export const plantedTrial = (settings: Planted) => runGroupsTrial({ ...settings, model: "planted" }, "modl");
export const runBurstyTrial = (settings: Bursty, criterion: CriterionChoice) =>
  runGroupsTrial({ ...settings, model: "bursty" }, criterion);

async function runGroupsTrial(simulator: Simulator, criterion: CriterionChoice) {
  const [csv, key] = simulate(simulator);
  const truth = JSON.parse(key) as Partitions;
  return using(await read(csv), (dataset) =>
    using(searched(dataset, { criterion }), (model) => {
      const { partitions, gain, shape } = resultOf(model);
      // By name, so that the order within a group shows no pattern that the search did not claim.
      for (const group of [...partitions.source_clusters, ...partitions.target_clusters]) group.sort();
      if (shape[2] > MAX_PANELS) partitions.time_cuts = [];
      const edges = [0, ...partitions.time_cuts, 100].map(Math.round);
      return {
        events: dataset.summary().events,
        truth,
        gain,
        shape,
        recovery: model.recovery(truth),
        picture: picture(rowsOf(csv), partitions, (at) => `Time ${edges[at]} to ${edges[at + 1]}`),
      };
    }),
  );
}

export type PlantedTrial = Awaited<ReturnType<typeof plantedTrial>>;

/** By snapshot, actor and role. */
export type Mixes = number[][][];

function nested(flat: ArrayLike<number>, actors: number, roles: number): Mixes {
  const mix = (at: number) => Array.from({ length: roles }, (_, role) => flat[at * roles + role]!);
  return Array.from({ length: flat.length / actors / roles }, (_, time) =>
    Array.from({ length: actors }, (__, actor) => mix(time * actors + actor)),
  );
}

export async function fitRoles(csv: string, key: string, roles: number, model: RolesKind, hubs = false) {
  const settings = { roles, model, hubs: hubs ? "yes" : "no" } as const;
  return using(await read(csv), (dataset) =>
    using(dataset.fitRoles(settings, new Float64Array()), (fit) => {
      while (fit.step());
      const { actors, membership, persistence } = JSON.parse(fit.json()!) as {
        actors: string[];
        membership: Mixes;
        persistence: number;
      };
      const marks = fit.marks(key);
      return {
        actors,
        membership,
        persistence,
        links: dataset.summary().events,
        marks: marks && { ...marks, truth: nested(marks.truth, actors.length, roles) },
      };
    }),
  );
}

export function rolesTrial(settings: Drifting, model: RolesKind) {
  const [csv, key] = simulate({ ...settings, model: "drifting" });
  return fitRoles(csv, key, settings.roles ?? 3, model, Boolean(settings.hubs) && model !== "sbm");
}
