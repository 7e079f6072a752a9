// Steers the fits, and changes their settings.
import { batch } from "@preact/signals";
import type { Command, FitSettings, Lens } from "../engine/protocol";
import { askCore, engine, holdsEvents, showRefusal } from "./engine";
import { reread } from "./opening";
import { checkRoles, startRun } from "./runs";
import { data, lens, loading, NO_CHECKS, problem, runs, settings } from "./store";
import type { Check } from "./store";

/** Fits the open lens from the beginning. After a crash, the files are read again first. */
export function fit({ paused }: { paused: boolean }) {
  if (loading.value || !data.value) return;
  if (holdsEvents()) startRun({ paused });
  else reread({});
}

/** A result that was saved or stopped is fitted again for it, from the same seed. */
export function runCheck(check: Check) {
  const { id, phase, frame, saved } = runs.roles.value!;
  batch(() => {
    settings.value = {
      ...settings.value,
      held_out: !!frame?.checks.held_out,
      log_likelihood: !!frame?.checks.log_likelihood,
      [check]: true,
    };
    if (phase === "finished" && !saved && holdsEvents() && !loading.value) checkRoles();
    else fit({ paused: false });
    const run = runs.roles.value!;
    if (phase === "finished" && run.id !== id) runs.roles.value = { ...run, frame, checks: id };
  });
}

function fitIfNeeded() {
  if (!runs[lens.value].value) fit({ paused: false });
}

export function openLens(which: Lens) {
  batch(() => {
    lens.value = which;
    fitIfNeeded();
  });
}

export function changeSettings(changes: Partial<FitSettings>) {
  const outdated: Lens[] = [];
  if ("seed" in changes || "effort" in changes || "criterion" in changes) outdated.push("groups");
  // Roles depends on the criterion only through the turning points of Groups.
  if (Object.keys(changes).join() !== "criterion" || settings.value.step === "changes") outdated.push("roles");
  batch(() => {
    settings.value = { ...settings.value, ...NO_CHECKS, ...changes };
    problem.value = undefined;
    for (const which of outdated) {
      runs[which].value = undefined;
      void askCore((core) => core.discard(which));
    }
    fitIfNeeded();
  });
}

export function drawSeed() {
  engine()
    .call((core) => core.newSeed())
    .then((seed) => changeSettings({ seed }), showRefusal);
}

export function steer(command: Command) {
  const which = lens.value;
  void askCore((core) => core.command(which, command));
}
