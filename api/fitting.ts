// The loop around a fit. The clock decides when to give way and to take a snapshot, and never what the fit does.
import type { Fit } from "../www/engine/fit.js";
import type { Dataset, Progress } from "../www/wasm/blocktide.js";
import { asError } from "./core.js";
import { HeldEvents } from "./events.js";
import { giveWay, SLICE_MS } from "./host.js";
import type { Events, Fitting, Snapshot } from "./types.js";

const SNAPSHOT_MS = 100;
/** A snapshot is taken only after this many times the last one's cost has gone into fitting. */
const WORK_PER_SNAPSHOT = 20;

type Begin = (dataset: Dataset) => Fit<unknown>;

export class Run<Result> implements Fitting<Result> {
  readonly result: Promise<Result>;
  /** The fit while it runs, and then what is left of it outside the core's memory. */
  #state: { progress(): Progress; json(): string | undefined } | undefined;
  #ended = false;
  #failure: { error: unknown } | undefined;
  /** Iterators that wait for the end of a slice. */
  readonly #waiting: (() => void)[] = [];

  constructor(events: Events, begin: Begin, signal: AbortSignal | undefined) {
    this.result = this.#run(events, begin, signal).then(() => {
      if (this.#failure) throw this.#failure.error;
      if (!this.#state?.progress().stop) throw signal?.reason;
      return this.best()!;
    });
    // A caller who only iterates hears of a failure there.
    this.result.catch(() => {});
  }

  json() {
    return this.#state?.json();
  }

  best(): Result | undefined {
    const json = this.json();
    return json === undefined ? undefined : JSON.parse(json);
  }

  async *[Symbol.asyncIterator]() {
    for (let due = 0; !this.#ended;) {
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
      const began = performance.now();
      if (this.#ended || began < due) continue;
      const snapshot = this.#snapshot();
      due = performance.now() + Math.max(SNAPSHOT_MS, WORK_PER_SNAPSHOT * (performance.now() - began));
      yield snapshot;
    }
    if (this.#failure) throw this.#failure.error;
    if (this.#state) yield this.#snapshot();
  }

  #snapshot(): Snapshot<Result> {
    return { ...this.#state!.progress(), result: this.best() };
  }

  async #run(events: Events, begin: Begin, signal: AbortSignal | undefined) {
    try {
      const { dataset, release } = HeldEvents.borrow(events);
      try {
        await giveWay();
        if (!signal?.aborted) await this.#fit(begin(dataset), signal);
      } finally {
        release();
      }
    } catch (thrown) {
      this.#failure = { error: asError(thrown) };
    }
    this.#ended = true;
    this.#wake();
  }

  async #fit(fit: Fit<unknown>, signal: AbortSignal | undefined) {
    this.#state = fit;
    let left;
    try {
      while (workOn(fit)) {
        this.#wake();
        await giveWay();
        if (signal?.aborted) break;
      }
      left = remains(fit.progress(), fit.json());
    } finally {
      this.#state = left;
      fit.free();
    }
  }

  #wake() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

const remains = (progress: Progress, json: string | undefined) => ({ progress: () => progress, json: () => json });

/** One slice of work. Returns false once the fit has ended. */
function workOn(fit: Fit<unknown>) {
  const until = performance.now() + SLICE_MS;
  while (fit.step()) if (performance.now() >= until) return true;
  return false;
}
