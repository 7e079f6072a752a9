// What callers of the API see. The shapes of options and results are generated from the Rust ones.
import type * as Core from "../www/wasm/blocktide.js";

export type {
  Attribute,
  Criterion,
  CriterionChoice,
  Dependence,
  Detail,
  Direction,
  Effort,
  Question,
  Sample,
  Simulator,
  Step,
  Stop,
  Summary,
  Time,
} from "../www/wasm/blocktide.js";

/** A value after its way through JSON, which has null for undefined. */
type Json<T> = T extends undefined ? null : T extends object ? { [Key in keyof T]: Json<T[Key]> } : T;

export type GroupsResult = Json<Core.GroupsReport>;
export type RolesResult = Json<Core.RolesReport>;

export type GroupsForm = Core.GroupsTable | "gexf";
export type RolesForm = Core.RolesTable | "gexf";

/** A table as text, bytes, a Blob or a File. In Node, a file URL or a string without a line break is a path. */
export type TableFile = string | URL | ArrayBuffer | ArrayBufferView | Blob;

/** One file, several that make one table, or rows whose keys are the columns' names. */
export type Input = TableFile | readonly TableFile[] | readonly object[];

export interface Stoppable {
  signal?: AbortSignal;
}

export interface ReadOptions extends Core.ReadOptions, Stoppable {
  /** Tables of node details, which are joined by id. */
  details?: Input;
}

export interface GroupsOptions extends Omit<Core.GroupsSettings, "continued">, Stoppable {
  /** An earlier result for the same events, or its JSON text, from which the search goes on. */
  resume?: GroupsResult | string;
}

export interface RolesOptions extends Core.RolesSettings, Stoppable {
  /** The criterion of the groups whose turning points `step: "changes"` uses. */
  criterion?: Core.CriterionChoice;
}

export interface Nodes {
  /** As results name them. */
  ids: string[];
  /** From the node details, if those have names. */
  labels: string[];
  /** Each node's value is `values[codes[node]]`. The code −1 means none. */
  attributes: Core.Attribute[];
}

/** Events that have been read. Any number of fits can share them. */
export interface Events {
  /** What `blocktide inspect` prints. While it has a `question`, fits are refused. */
  readonly summary: Core.Summary;
  nodes(): Nodes;
  /** As CSV, with their lines and reasons. */
  skippedRows(): string;
  /** Gives the memory back once the fits under way have ended, without waiting for the garbage collector. */
  free(): void;
}

export interface Snapshot<Result> extends Core.Progress {
  /** The best result at that moment, if there was one. */
  result: Result | undefined;
}

/** A fit under way. Iterating gives snapshots, up to the one at which it ended or was aborted. */
export interface Fitting<Result> extends AsyncIterable<Snapshot<Result>> {
  /** The final result. If the fit is aborted, it rejects with the signal's reason. */
  readonly result: Promise<Result>;
  /** The best result so far, also after an abort. */
  best(): Result | undefined;
  /** The same as text, byte for byte as the command line writes it. */
  json(): string | undefined;
}

export interface Simulated {
  csv: string;
  /** What was planted, as `blocktide simulate --truth` writes it. */
  truth: Record<string, unknown>;
}
