// Keeps a worker ready, and puts what it says into the store.
import { batch, signal } from "@preact/signals";
import type { Signal } from "@preact/signals";
import type { Remote } from "comlink";
import { Engine } from "../engine/client";
import type { Listeners } from "../engine/client";
import { isRefusal, UNREACHABLE } from "../engine/protocol";
import type { Frames, Lens, Listener } from "../engine/protocol";
import type { Core } from "../engine/worker";
import { loading, problem, runs } from "./store";
import type { Run } from "./store";

const CRASH =
  "The calculation broke down. Your file is unharmed. Try again, with another seed or, if the file is very large, a smaller one.";
const anyRuns: Signal<Run<Frames[Lens]> | undefined>[] = Object.values(runs);

/** The last worker that broke down while it was the current one. */
export const crashed = signal<Engine | undefined>(undefined);

export function failRun(id: number, thrown: unknown) {
  if (!isRefusal(thrown)) return current.crash(thrown);
  for (const run of anyRuns) {
    if (run.value?.id === id) run.value = { id, phase: "failed", costs: [], failure: thrown.message };
  }
}

const onFit: Listener = (id, news) => {
  // News of a fit that has been replaced finds no run with its number.
  const run = anyRuns.find(({ value }) => value?.id === id);
  if ("failure" in news) {
    failRun(id, news.failure);
  } else if (run?.value && run.value.phase !== "failed") {
    const { costs, frame, checks } = run.value;
    const holds = checks !== undefined && (news.phase === "running" || news.phase === "paused");
    run.value = {
      ...run.value,
      ...news,
      costs: costs.concat(news.costs),
      frame: holds ? frame : (news.frame ?? frame),
    };
  }
  return new Promise((resolve) => requestAnimationFrame(() => resolve()));
};

const listeners: Listeners = {
  onFit,
  onBytes(bytes) {
    if (loading.value) loading.value = { ...loading.value, bytes: loading.value.bytes + bytes };
  },
  onCrash(broken, cause) {
    batch(() => {
      problem.value = isRefusal(cause) ? cause.message : String(cause).includes(UNREACHABLE) ? UNREACHABLE : CRASH;
      if (broken !== current) return;
      crashed.value = broken;
      for (const run of anyRuns) if (run.value) run.value = { ...run.value, phase: "failed" };
    });
  },
};

// Started with the page, so that the core is compiled before anything is dropped.
let current = new Engine(listeners);
/** The worker that has the events on show. After a crash it is no longer the current one. */
let holder: Engine | undefined;

/** The worker, or a new one with no events if the last one crashed. */
export function engine() {
  if (current.dead) current = new Engine(listeners);
  return current;
}

/** A further worker, which can be ended without the loss of the current one's events. */
export const spareEngine = () => new Engine(listeners);

/** Makes a worker that has read events the current one, and ends the one before it. */
export function adopt(next: Engine) {
  if (next !== current) current.close();
  holder = current = next;
}

export const holdsEvents = () => holder !== undefined && !holder.dead;
export const callHolder = <T>(ask: (core: Remote<Core>) => Promise<T>) => holder?.call(ask);

/** Shows a refusal. A crash has already been shown. */
export function showRefusal(thrown: unknown) {
  if (isRefusal(thrown)) problem.value = thrown.message;
}

/** Asks the worker that has the events on show. Gives nothing after a refusal or a crash. */
export async function askCore<T>(ask: (core: Remote<Core>) => Promise<T>, onRefusal?: (message: string) => void) {
  try {
    return await callHolder(ask);
  } catch (thrown) {
    if (onRefusal && isRefusal(thrown)) onRefusal(thrown.message);
    else showRefusal(thrown);
    return undefined;
  }
}
