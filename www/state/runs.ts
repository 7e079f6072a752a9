// Begins runs in the worker that has the events. What it says of them reaches the store through engine.ts.
import type { Remote } from "comlink";
import { isRefusal } from "../engine/protocol";
import type { Lens } from "../engine/protocol";
import type { Core } from "../engine/worker";
import { callHolder, failRun } from "./engine";
import { lens, runs, settings } from "./store";
import type { View } from "./store";

let lastRun = 0;

function begin(id: number, ask: (core: Remote<Core>) => Promise<unknown>) {
  callHolder(ask)?.catch((thrown) => isRefusal(thrown) && failRun(id, thrown));
}

/** Of the open lens. */
export function startRun({ paused }: { paused: boolean }) {
  const [id, which, chosen] = [++lastRun, lens.value, settings.value];
  runs[which].value = { id, phase: "running", costs: [] };
  begin(id, (core) => core.fit(id, which, chosen, paused));
}

/** Shows the view's saved result, if it has one. */
export function reopenRun(which: Lens, { results, continued, failed }: View) {
  const [result, id] = [results?.[which], ++lastRun];
  if (failed?.includes(which)) runs[which].value = { id, phase: "failed", costs: [] };
  if (!result) return;
  runs[which].value = { id, phase: "running", costs: [], saved: true, continued };
  begin(id, (core) => core.reopen(id, which, result));
}

/** Searches on from the triclustering that has ended. */
export function keepSearching() {
  const [id, { costs, frame, progress, continued = 0 }] = [++lastRun, runs.groups.value!];
  runs.groups.value = { id, phase: "running", costs, frame, earlierCost: progress?.cost, continued: continued + 1 };
  begin(id, (core) => core.keepSearching(id));
}

/** Adds the checks of the settings to the fit of roles that has finished. */
export function checkRoles() {
  const [id, { costs, progress }, chosen] = [++lastRun, runs.roles.value!, settings.value];
  runs.roles.value = { id, phase: "running", costs, progress };
  begin(id, (core) => core.checkRoles(id, chosen));
}
