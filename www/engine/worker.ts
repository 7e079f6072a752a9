// The worker: it holds the core, the events that were read last, and a fit for each lens.
import { expose, transfer } from "comlink";
import { Dataset, describeResult, newSeed, simulate, toCsv } from "../wasm/blocktide";
import type { Simulator, Slice } from "../wasm/blocktide";
import { packed, unpacked } from "./archive";
import { prefetch, startCore } from "./core";
import { Explorer } from "./explorer";
import type { Fit } from "./fit";
import { GroupsFit } from "./groups";
import { isRefusal } from "./protocol";
import type {
  Command,
  FitSettings,
  Frames,
  Lens,
  Listener,
  Reading,
  Scripts,
  Simplification,
  Source,
  Update,
} from "./protocol";
import { rehearseGroups, rehearseRoles } from "./rehearsal";
import { ReopenedGroups } from "./reopened";
import { results, spreadsheet } from "./results";
import { MembershipFit } from "./roles";
import { Runner } from "./runner";

declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

const UNABLE =
  "This browser cannot run Blocktide, which needs WebAssembly SIMD. Chrome 103, Firefox 114, Safari 16.4 and later have it, unless it is turned off.";

let dataset: Dataset | undefined;
/** How many readings and fits have been asked for. */
let jobs = 0;
let source: Source;
let scripts: Scripts;
let memory: WebAssembly.Memory;
/** The triclustering, under the number that the page gave it. */
let groups: { id: number; fit: GroupsFit | ReopenedGroups; explorer?: Explorer } | undefined;
let roles: { id: number; fit: MembershipFit } | undefined;
let listener: Listener;
let onBytes: (bytes: number) => void;
const runners = new Map<Lens, Runner<Frames[Lens]>>();

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value && !Array.isArray(value) ? Object.values(value).flatMap(buffersIn) : [];
}

const handOver = <T>(value: T) => value && transfer(value, buffersIn(value));

/** WebAssembly's memory never shrinks, so its size at the end is its peak. */
const markMemory = () => performance.mark("memory", { detail: memory.buffer.byteLength });

function discard(lens: Lens) {
  if (lens === "groups") {
    groups?.explorer?.free();
    groups = undefined;
  } else {
    roles = undefined;
  }
  runners.get(lens)?.free();
  runners.delete(lens);
}

function run(id: number, lens: Lens, fit: Fit<Frames[Lens]>, paused: boolean) {
  function report(update: Update<Frames[Lens]>) {
    if (update.phase === "finished") markMemory();
    return listener(id, handOver(update));
  }
  // Not every browser can send the error of a WebAssembly trap as it is.
  const fail = (thrown: unknown) => void listener(id, { failure: isRefusal(thrown) ? thrown : String(thrown) });
  const runner = new Runner(fit, report, fail);
  runners.set(lens, runner);
  if (fit instanceof GroupsFit || fit instanceof ReopenedGroups) groups = { id, fit };
  if (fit instanceof MembershipFit) roles = { id, fit };
  runner.begin(paused);
}

/** For a fit that has ended. Questions about one that has since been replaced get no answer. */
function explorer(id: number) {
  return groups?.id === id ? (groups.explorer ??= new Explorer(dataset!, groups.fit.model())) : undefined;
}

const core = {
  async start(addresses: Scripts, hearFits: Listener, hearBytes: (bytes: number) => void) {
    [scripts, listener, onBytes] = [addresses, hearFits, hearBytes];
    try {
      ({ memory } = await startCore(scripts.core));
    } catch (thrown) {
      const unable = typeof WebAssembly === "undefined" || thrown instanceof WebAssembly.CompileError;
      throw { message: unable ? UNABLE : "Blocktide could not be loaded. Check the connection, and reload the page." };
    }
  },

  /** Until the next reading or fit. */
  async rehearse(lens: Lens) {
    const before = jobs;
    const wanted = () => jobs === before && !(lens === "groups" ? dataset : runners.has("roles"));
    const rehearsed = lens === "groups" ? await rehearseGroups(wanted) : void (await rehearseRoles(wanted));
    performance.mark(`rehearsed ${lens}`);
    return rehearsed;
  },

  /** In Firefox, a worker that is older than the service worker is not served by it, and so needs its own copies. */
  async prefetch() {
    for (const part of Object.keys(scripts.core)) if (part !== "first" && part !== "lessons") await prefetch(part);
  },

  /** The earlier events and their fits give way only to events that can be fitted. */
  async read({ files, options, details, outline }: Source): Promise<Reading> {
    jobs++;
    performance.mark("reading");
    const next =
      files.length === 0 && outline
        ? Dataset.fromOutline(await outline.text())
        : await Dataset.read(files, options, (bytes) => void onBytes(bytes), details);
    const summary = next.summary();
    performance.mark("read", { detail: { rows: summary.kept, peakBytes: memory.buffer.byteLength } });
    const reading = { summary, overview: next.overview() };
    if (reading.summary.question) {
      next.free();
    } else {
      for (const lens of runners.keys()) discard(lens);
      dataset?.free();
      [dataset, source] = [next, { files, options, details }];
    }
    return reading;
  },

  fit(id: number, lens: Lens, settings: FitSettings, paused: boolean) {
    jobs++;
    discard(lens);
    const { seed, effort, criterion } = settings;
    const job = { settings: { seed, effort, criterion, continued: 0 } };
    const fitGroups = () => new GroupsFit(dataset!, { scripts, source, memory }, job);
    run(id, lens, lens === "groups" ? fitGroups() : new MembershipFit(dataset!, { settings, fitGroups }), paused);
  },

  /** Puts a saved result in a fit's place. It is read at once, so that no later call overtakes it. */
  reopen(id: number, lens: Lens, result: Blob) {
    const saved = new FileReaderSync().readAsText(result);
    discard(lens);
    const fit =
      lens === "groups"
        ? new ReopenedGroups(dataset!, { scripts, source, memory }, saved)
        : new MembershipFit(dataset!, { saved });
    run(id, lens, fit, false);
  },

  async describeResult(result: Blob) {
    const json = await result.text();
    return { ...describeResult(json), names: [JSON.parse(json).names ?? []].flat() as unknown[] };
  },

  outline: () => new Blob([dataset!.outline()]),
  /** A result of roles without its lists of surprising and of next links, which are pairs that have events. */
  withoutLinks: async (json: Blob) =>
    new Blob([JSON.stringify({ ...JSON.parse(await json.text()), surprising_links: [], next_links: undefined })]),
  packed,
  unpacked,

  keepSearching(id: number) {
    const fit = groups!.fit.continued();
    discard("groups");
    run(id, "groups", fit, false);
  },

  /** The fit of roles that has finished goes on, under a new number, to the checks that the settings ask for. */
  checkRoles(id: number, { held_out, log_likelihood }: FitSettings) {
    roles!.fit.model()!.addChecks(held_out, log_likelihood);
    run(id, "roles", roles!.fit, false);
  },

  simplify: (id: number, view: number, detail: Simplification) => handOver(explorer(id)?.simplify(view, detail)),
  refit: async (id: number, view: number, from: number) => handOver(await explorer(id)?.refit(view, from)),
  information: (id: number, view: number, slice: Slice) => handOver(explorer(id)?.information(view, slice)),
  changes: (id: number, view: number, comparisons: [number | undefined, number][]) =>
    explorer(id)?.changes(view, comparisons),
  assign: (id: number, files: Blob[]) => explorer(id)?.assign(files),

  details(id: number, truth?: string) {
    const details = roles?.id === id ? roles.fit.details(truth) : undefined;
    markMemory();
    return handOver(details);
  },

  ...results(({ lens, run: id, view }) => ({
    dataset: dataset!,
    groups: lens === "groups" ? explorer(id)?.model(view) : undefined,
    roles: lens === "roles" && roles?.id === id ? roles.fit.model() : undefined,
  })),
  actor: (id: number, actor: number) => (roles?.id === id ? roles.fit.actor(actor) : undefined),
  network: (id: number) => handOver(roles?.id === id ? roles.fit.network() : undefined),

  command: (lens: Lens, command: Command) => runners.get(lens)?.command(command),
  discard,

  /** As a blob, so that the page's thread never holds the text. Any `names` become its last field. */
  json(lens: Lens, names: object[]) {
    const json = runners.get(lens)?.fit.json();
    if (json === undefined) return undefined;
    const parts = names.length > 0 ? [json.slice(0, -1), `,"names":${JSON.stringify(names)}}`] : [json];
    return new Blob(parts, { type: "application/json" });
  },

  skippedRows: () => spreadsheet(dataset!.skippedRows()),
  csv: (rows: string[][]) => spreadsheet(toCsv(rows)),

  pairs: (start: number, end: number, among?: [Uint32Array, Uint32Array]) =>
    handOver(dataset!.pairs(start, end, among?.[0], among?.[1])),

  simulate(simulator: Simulator) {
    const [csv, truth] = simulate(simulator);
    return { file: new Blob([csv]), truth };
  },
  newSeed: () => newSeed(),
};

// A trap in the middle of a streamed reading belongs to no call. As an error, it reaches the page.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

export type Core = typeof core;
expose(core);
