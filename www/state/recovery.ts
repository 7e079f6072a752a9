// A worker that breaks down takes its results with it. So the page keeps a copy of each, and reopens them in another.
import { effect, untracked } from "@preact/signals";
import type { Lens } from "../engine/protocol";
import { askCore, crashed } from "./engine";
import { open } from "./opening";
import { data, ended, lens, problem, runs } from "./store";
import { eachLens } from "./subject";
import { cursor } from "./view";

/** The first questions about a result go before its copy. */
const QUIET_MS = 200;

const copies: Partial<Record<Lens, { run: number; asked: Promise<Blob | undefined>; json?: Blob }>> = {};
/** A result that breaks a second worker is not reopened in a third. */
const reopened = new Set<number>();

/** The JSON of a lens's fit, which has ended. */
export function resultOf(which: Lens) {
  const run = runs[which].peek()!.id;
  if (copies[which]?.run !== run) {
    const copy: NonNullable<typeof copies.groups> = {
      run,
      asked: askCore((core) => core.json(which, [])).then((json) => (copy.json = json)),
    };
    copies[which] = copy;
  }
  return copies[which]!.asked;
}

export function keepCopies() {
  eachLens((which) => {
    effect(() => {
      if (ended[which].value === undefined) return undefined;
      const timer = setTimeout(() => void resultOf(which), QUIET_MS);
      return () => clearTimeout(timer);
    });
  });
  effect(() => void (crashed.value && untracked(recover)));
}

async function recover() {
  const [before, message] = [eachLens((which) => runs[which].value), problem.value];
  const results = eachLens((which) => {
    const id = before[which]?.id;
    return id !== undefined && copies[which]?.run === id && !reopened.has(id) ? copies[which].json : undefined;
  });
  if (!data.value || !(results.groups ?? results.roles)) return;
  const failed = (["groups", "roles"] as const).filter((which) => before[which] && !results[which]);
  const view = { lens: lens.value, cursor: cursor.value, results, failed, continued: before.groups?.continued };
  if (await open(data.value.input, view)) eachLens((which) => reopened.add(runs[which].value?.id ?? 0));
  problem.value ??= message;
}
