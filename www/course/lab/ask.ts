// The page's end of the course's worker.
import { wrap } from "comlink";
import type { Remote } from "comlink";
import { isRefusal } from "../../engine/protocol";
import { asset, coreParts } from "../../engine/spawn";
import { starter } from "../../engine/starter";
import { problem } from "../../state/store";
import type { Lab } from "./worker";
// oxlint-disable-next-line import/default -- Vite makes this export.
import url from "./worker?worker&url";

let current: { worker: Worker; remote: Remote<Lab>; ready: Promise<unknown> } | undefined;
let complaint: string | undefined;

/** The worker starts with the first call. One that has broken down gives way to another. */
export async function ask<Answer>(question: (lab: Remote<Lab>) => Promise<Answer>) {
  if (!current) {
    const worker = new Worker(starter(asset(url)));
    const remote = wrap<Lab>(worker);
    current = { worker, remote, ready: remote.start(coreParts()) };
  }
  const { worker, remote, ready } = current;
  try {
    await ready;
    const answer = await question(remote);
    // A refusal was about settings that have since changed.
    if (problem.value === complaint) problem.value = undefined;
    return answer;
  } catch (thrown) {
    problem.value = complaint = isRefusal(thrown) ? thrown.message : "The calculation broke down. Try again.";
    if (!isRefusal(thrown)) {
      console.error(thrown);
      worker.terminate();
      current = undefined;
    }
    return undefined;
  }
}
