// What the page says about agreement, earlier runs and checks of fit.
import type { Lens } from "../engine/protocol";
import type { PastRun } from "../state/compare/history";
import type { Compared, Overlap, ReadOptions, Statistic, Summary } from "../wasm/blocktide";
import { CRITERION_NAMES } from "./criterion";
import { nouns } from "./nouns";
import { counted, list, percent, whole } from "./numbers";

/** An adjusted Rand index, never rounded up to a perfect match. */
export const index = (ari: number) =>
  String((Math.round(100 * (ari < 1 ? Math.min(ari, 0.99) : ari)) / 100).toFixed(2)).replace("-", "−");

export const INDEX_MEANING = "Adjusted Rand index: 1 is the same grouping, and 0 is what chance would give.";

const STRENGTHS: [least: number, words: string][] = [
  [1, "exactly"],
  [0.9, "almost exactly"],
  [0.65, "closely"],
  [0.35, "in part"],
  [0.1, "weakly"],
  [0.02, "hardly at all"],
];

/** Follows "agree". */
export const howWell = (ari: number) => STRENGTHS.find(([least]) => ari >= least)?.[1] ?? "no better than chance";

/** Fine groups can each lie within one value, and still be far from the same grouping. */
export const isFiner = ({ ari, purity, rows, columns }: Overlap) =>
  ari >= 0.1 && ari < 0.65 && purity >= 0.9 && rows.length > columns.length;

/** What a node is called on each axis that a lens has. */
export function nodeNouns(lens: Lens, summary: Summary) {
  if (lens === "roles") return ["actor"];
  return nouns(summary).slice(0, summary.direction === "undirected" ? 1 : 2);
}

export const COLUMN_ROLES = ["source", "target", "time", "count", "weight"] as const;

/** The choices of reading that were made by hand. */
function readingChoices(options: ReadOptions) {
  const column = (name: (typeof COLUMN_ROLES)[number]) =>
    typeof options[name] === "string" && (options[name] ? `“${options[name]}” as ${name}` : `no ${name} column`);
  const { direction, date_order, split } = options;
  return [
    ...COLUMN_ROLES.map(column),
    direction?.replace("_", "-"),
    date_order && (date_order === "dmy" ? "day before month" : "month before day"),
    typeof split === "string" && (split ? `cells split at “${split}”` : "cells left whole"),
    ...filters(options),
  ].filter((words) => typeof words === "string");
}

/** The choices that leave events out or move them. */
export function filters({ unit, fold, from, until, distinct, drop_self_links, min_events }: ReadOptions) {
  return [
    unit && `times read as ${unit}s from midnight`,
    fold && `time folded onto one ${fold}`,
    from && `events from ${from}`,
    until && `events until ${until}`,
    distinct && "repeated rows counted once",
    drop_self_links && "self-links left out",
    min_events && `only nodes with at least ${counted(min_events, "event")}`,
  ].filter((words): words is string => typeof words === "string" && words !== "");
}

export function runShape(lens: Lens, { shape: [first = 0, second = 0, periods = 0], kind }: PastRun) {
  if (lens === "roles") return `${counted(first, "role")}, ${counted(second, "snapshot")}`;
  const groups = kind?.is_shared ? counted(first, "group") : `${whole(first)} × ${whole(second)} groups`;
  return `${groups}, ${counted(periods, "period")}`;
}

/** The seed and the effort, and whatever else is not the default. */
export function runSettings({ settings, kind, options, stopped, continued }: PastRun) {
  const { seed, effort, roles = "auto", step = "auto", model = "auto", hubs = "auto", evolving } = settings;
  const others = [
    kind && `${CRITERION_NAMES[kind.criterion]} criterion`,
    roles !== "auto" && `${counted(roles, "role")} asked for`,
    step !== "auto" && (step === "changes" ? "cut at the periods of Groups" : `step ${step}`),
    model !== "auto" && `model ${model}`,
    hubs !== "auto" && (hubs === "yes" ? "with hubs" : "without hubs"),
    evolving && "changing relations",
    continued && "searched on",
    stopped && "stopped early",
  ];
  return [`Seed ${seed}`, `${effort} effort`, ...others, ...readingChoices(options)].filter(Boolean).join(", ");
}

interface Wording {
  title: string;
  meaning: string;
  format(value: number): string;
  /** What the real data has, after "it has". */
  higher: string;
  lower: string;
}

const fine = (share: number) => (share > 0 && share < 0.1 ? `${(100 * share).toPrecision(2)}%` : percent(share));

export const STATISTICS: Record<Statistic, Wording> = {
  pairs: {
    title: "Distinct pairs",
    meaning: "Pairs that are ever linked",
    format: whole,
    higher: "more distinct pairs",
    lower: "fewer distinct pairs",
  },
  repeats: {
    title: "Pairs that recur",
    meaning: "The share of the pairs that occur more than once",
    format: fine,
    higher: "more pairs that recur",
    lower: "more one-off pairs",
  },
  reciprocity: {
    title: "Links returned",
    meaning: "Reciprocity: the share of the pairs that also occur the other way round",
    format: fine,
    higher: "more links that are returned",
    lower: "fewer links that are returned",
  },
  triangles: {
    title: "Closed triangles",
    meaning: "Transitivity: how often two partners of a node are partners too",
    format: fine,
    higher: "more closed triangles",
    lower: "fewer closed triangles",
  },
  degree_spread: {
    title: "Spread of partners",
    meaning: "The standard deviation of the number of partners, over its mean",
    format: (value) => value.toFixed(2),
    higher: "more uneven numbers of partners",
    lower: "more even numbers of partners",
  },
};

export function simulatedRange({ statistic, low, high }: Compared) {
  const [from, to] = [low, high].map(STATISTICS[statistic].format);
  return from === to ? from! : `${from} to ${to}`;
}

export function shortfall(statistics: Compared[]) {
  const misses = statistics.flatMap(({ statistic, verdict }) =>
    verdict === "higher" || verdict === "lower" ? STATISTICS[statistic][verdict] : [],
  );
  if (misses.length > 0) return `Where the model falls short: the real data has ${list.format(misses)}.`;
  const how = statistics.every(({ verdict }) => verdict === "within") ? "matches" : "comes close to";
  return `Data simulated from the model ${how} the real data on all ${statistics.length} measures.`;
}
