// A first fit runs several times slower than later ones, while the browser compiles the core. So the worker rehearses
// on made-up events while it has nothing else to do. Each rehearsal stops as soon as it is no longer `wanted`.
import { Dataset } from "../wasm/blocktide";
import { breathe, SLICE_MS } from "./breathe";
import { prefetch } from "./core";
import type { Rehearsed } from "./protocol";

const [EVENTS, NODES, GROUPS, PERIODS] = [6000, 96, 12, 6];
const SETTINGS = { seed: 1, effort: "quick" } as const;

const below = (limit: number) => Math.floor(Math.random() * limit);

/** In each period, every group writes mostly to one other. The simulators would be a part more to fetch. */
function madeUp(events: number) {
  const rows = Array.from({ length: events }, () => {
    const [source, time] = [below(NODES), Math.random() * PERIODS];
    const group = below(4) === 0 ? below(GROUPS) : (source + Math.floor(time)) % GROUPS;
    return `n${source},n${group + GROUPS * below(NODES / GROUPS)},${time}\n`;
  });
  return Dataset.read([new Blob(["source,target,time\n", rows.join("")])], {}, () => {});
}

async function runOut(fit: { step(): boolean; progress(): unknown }, wanted: () => boolean) {
  for (let goesOn = true; goesOn && wanted(); await breathe()) {
    for (const until = performance.now() + SLICE_MS / 4; goesOn && performance.now() < until; fit.progress()) {
      goesOn = fit.step();
    }
  }
}

/** Gives a result for the page to rehearse on. */
export async function rehearseGroups(wanted: () => boolean) {
  let rehearsed: Rehearsed | undefined;
  for (let start = 0; start < 3 && wanted(); start++) {
    const dataset = await madeUp(EVENTS);
    const search = dataset.searchGroups({ ...SETTINGS, criterion: start === 1 ? "robust" : "auto" }, start);
    await runOut(search, wanted);
    const model = dataset.groupsModel(SETTINGS, [search.found()]);
    rehearsed = { summary: dataset.summary(), overview: dataset.overview(), frame: model.frame() };
    for (const each of [model, search, dataset]) each.free();
  }
  return wanted() ? rehearsed : undefined;
}

export async function rehearseRoles(wanted: () => boolean) {
  if (!(await prefetch("roles")) || !wanted()) return;
  const dataset = await madeUp(EVENTS / 3);
  const fit = dataset.fitRoles({ ...SETTINGS, roles: 5, step: 2 }, new Float64Array());
  await runOut(fit, wanted);
  for (const each of [fit, dataset]) each.free();
}
