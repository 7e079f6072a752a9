// The data on show, the settings and the runs. Views read them, and opening.ts and fitting.ts change them.
import { computed, signal } from "@preact/signals";
import type { CostPoint, FitSettings, Frames, Lens, Phase, Reading, Source } from "../engine/protocol";
import type { Progress, Question, Sample } from "../wasm/blocktide";
import { linkedSeed } from "./address";

/** Files, kept so that they can be read again in another way. */
export interface Input extends Source {
  name: string;
  /** Where a demo's data comes from. */
  credit?: string;
  /** What its simulator drew the events from, as JSON. */
  truth?: string;
  /** The fields by which a link finds it. The user's own data has none. */
  link?: Record<string, string>;
  /** The random word under which this device keeps it. */
  token?: string;
}

/** How data is first shown. */
export interface View {
  lens: Lens;
  cursor?: number;
  roles?: number;
  settings?: Partial<FitSettings>;
  /** Saved results, to show in place of fitting, and how often the search for groups had been continued. */
  results?: Partial<Record<Lens, Blob>>;
  continued?: number;
  /** The lenses whose fit broke down, which wait to be asked for again. */
  failed?: Lens[];
}

export interface Data extends Reading {
  input: Input;
}

export interface Run<Frame> {
  id: number;
  phase: Phase | "failed";
  progress?: Progress;
  costs: CostPoint[];
  frame?: Frame;
  failure?: string;
  /** The cost of the result that this run goes on from. */
  earlierCost?: number;
  /** How often the search has been continued. */
  continued?: number;
  /** Whether it was reopened, and not fitted. */
  saved?: boolean;
  /** The finished run that this one checks. Its picture stays until this one ends. */
  checks?: number;
}

export const data = signal<Data | undefined>(undefined);
/** The same for every reading of the same files. */
export const files = computed(() => data.value?.input.files);
/** A saved result may come without its events. */
export const hasEvents = computed(() => (data.value?.input.files.length ?? 0) > 0);
export const loading = signal<{ name: string; bytes: number; size: number; cancellable: boolean } | undefined>(
  undefined,
);
export const asking = signal<{ question: Question; input: Input } | undefined>(undefined);
/** A table of which no row could be read, while other columns are chosen. */
export const rechoosing = signal<{ sample: Sample; input: Input } | undefined>(undefined);
export const problem = signal<string | undefined>(undefined);
/** Whether the start screen is shown although there are results to go back to. */
export const atStart = signal(false);

/** Checks take long, and so are on only for the fit for which they were asked. */
export const NO_CHECKS = { held_out: false, log_likelihood: false };
export type Check = keyof typeof NO_CHECKS;

export const lens = signal<Lens>("groups");
export const USUAL_SETTINGS: FitSettings = {
  seed: 1,
  effort: "normal",
  criterion: "auto",
  roles: "auto",
  step: "auto",
  model: "auto",
  hubs: "auto",
  evolving: false,
  ...NO_CHECKS,
};
export const settings = signal({ ...USUAL_SETTINGS, seed: linkedSeed ?? USUAL_SETTINGS.seed });
export const runs = {
  groups: signal<Run<Frames["groups"]> | undefined>(undefined),
  roles: signal<Run<Frames["roles"]> | undefined>(undefined),
};
export const isUnderWay = (run: Run<unknown> | undefined) => run?.phase === "running" || run?.phase === "paused";
export const openRun = computed(() => runs[lens.value].value);

const endedId = (which: Lens) =>
  computed(() => {
    const run = runs[which].value;
    return run?.frame && (run.phase === "finished" || run.phase === "stopped") ? run.id : undefined;
  });
/** The number of each lens's fit, once it has ended with a result that can be explored. */
export const ended = { groups: endedId("groups"), roles: endedId("roles") };
