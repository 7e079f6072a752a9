// What the page and its worker say to each other.
import type {
  CriterionChoice,
  Detail,
  GroupsFindings,
  GroupsFrame,
  HierarchyLevel,
  Overview,
  Progress,
  ReadOptions,
  Refusal,
  RolesFrame,
  RolesSettings,
  Summary,
} from "../wasm/blocktide";

export type Lens = "groups" | "roles";

export interface Frames {
  groups: GroupsFrame;
  roles: RolesFrame;
}

/** The criterion is for Groups, and for the turning points at which Roles may be cut. */
export type FitSettings = Required<RolesSettings> & { criterion: CriterionChoice };

/** The address of each part of the core. */
export type CoreParts = Record<string, string>;

export const UNREACHABLE = "A part of Blocktide could not be loaded. Check the connection, and try again.";

/** The addresses from which the core and the pool's workers are started. */
export interface Scripts {
  core: CoreParts;
  pooled: string;
}

export interface Source {
  files: Blob[];
  /** Tables of node details. */
  details?: File[];
  /** What stands in for the files of a result that was saved without them. */
  outline?: Blob;
  options: ReadOptions;
}

/** A simpler triclustering: within the limits, and then after some merges of its hierarchy. */
export interface Simplification {
  limits: Omit<Detail, "information">;
  /** By default, as many as make it readable. */
  merges?: number;
}

export interface Simplified {
  /** The number by which questions name this model. */
  view: number;
  /** Left out for the full model, whose picture the page has. */
  frame: GroupsFrame | undefined;
  /** Its share of the full model's information. */
  kept: number;
  findings: GroupsFindings;
  /** The models that the limits leave room for, and the position of this one. */
  chain: HierarchyLevel[];
  merges: number;
}

export interface Reading {
  summary: Summary;
  overview: Overview;
}

/** A small result from drawn data. */
export interface Rehearsed extends Reading {
  frame: GroupsFrame;
}

export type Command = "pause" | "play" | "step" | "stop";
export type Phase = "running" | "paused" | "stopped" | "finished";
export type CostPoint = [round: number, cost: number];

export interface Update<Frame> {
  phase: Phase;
  progress: Progress;
  /** The points of the cost curve since the last update. */
  costs: CostPoint[];
  /** Left out when the last picture still stands. */
  frame: Frame | undefined;
}

/** Hears of the fit with the number `id`. Its promise says when the page is ready for more. */
export type Listener = (id: number, news: Update<Frames[Lens]> | { failure: unknown }) => Promise<void>;

/** Whether the input was at fault. Anything else that the core throws leaves it unusable. */
export function isRefusal(thrown: unknown): thrown is Refusal {
  return typeof thrown === "object" && thrown !== null && !(thrown instanceof Error) && "message" in thrown;
}
