// The core passes over options that it does not know, so a misspelt one has to be caught here.
import type { Bursty, Detail, Drifting, Genes, Planted } from "../www/wasm/blocktide.js";
import { Refusal } from "./refusal.js";
import type { GroupsOptions, ReadOptions, RolesOptions } from "./types.js";

/** The compiler holds each list to its generated type. */
const names = <Options>(all: Record<keyof Options, 0>) => Object.keys(all);

// prettier-ignore
const NAMES = {
  read: names<ReadOptions>({
    source: 0, target: 0, time: 0, count: 0, weight: 0, direction: 0, fold: 0, unit: 0, date_order: 0, from: 0, until: 0,
    split: 0, distinct: 0, drop_self_links: 0, min_events: 0, details: 0, signal: 0,
  }),
  fitGroups: names<GroupsOptions>({ seed: 0, effort: 0, criterion: 0, resume: 0, signal: 0 }),
  fitRoles: names<RolesOptions>({
    seed: 0, effort: 0, roles: 0, step: 0, model: 0, hubs: 0, evolving: 0, held_out: 0, log_likelihood: 0,
    criterion: 0, signal: 0,
  }),
  simplify: names<Detail>({ information: 0, max_sources: 0, max_targets: 0, max_intervals: 0 }),
  planted: names<Planted>({
    events: 0, nodes: 0, groups: 0, targets: 0, intervals: 0, noise: 0, hubs: 0, shuffle_time: 0, seed: 0,
  }),
  bursty: names<Bursty>({
    conversations: 0, nodes: 0, groups: 0, noise: 0, burst: 0, favourites: 0, turnover: 0, variation: 0, hubs: 0,
    turning_point: 0, seed: 0,
  }),
  drifting: names<Drifting>({
    actors: 0, roles: 0, steps: 0, persistence: 0, degree: 0, hubs: 0, one_role: 0, compatibility: 0, seed: 0,
  }),
  genes: names<Genes>({ seed: 0 }),
};

/** The options that have a value, if they are all known. */
export function checked<Options extends object>(of: keyof typeof NAMES, options: Options) {
  const known: string[] | undefined = NAMES[of];
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  const unknown = known && given.find(([name]) => !known.includes(name));
  if (unknown) throw new Refusal(`${of} has no option “${unknown[0]}”. Its options are: ${known.join(", ")}.`);
  return Object.fromEntries(given) as Options;
}
