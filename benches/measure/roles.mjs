// One fit of roles with the default model, in the browser and natively.
import { runInBrowser } from "./browser.mjs";
import { runNatively } from "./native.mjs";

/** The page records a direction among the reading's options only if it had to ask for one. */
const withoutReading = (result) => JSON.stringify({ ...result, reading: undefined });

export async function runRoles({ openPage }, { name, path }, roles, seed) {
  console.error(`${name}, seed ${seed}…`);
  const { json, costs: _, ...browser } = await runInBrowser(openPage, path, { view: "roles", roles, seed });
  const result = JSON.parse(json);
  const direction = result.direction === "undirected" ? "--undirected" : "--directed";
  const { json: nativeJson, ...native } = runNatively(["roles", path, direction, "--roles", roles, "--seed", seed]);
  if (withoutReading(result) !== withoutReading(JSON.parse(nativeJson))) {
    throw new Error(`The page and the command line found different roles in ${name} with seed ${seed}.`);
  }
  const { actors, periods, link, evidence } = result;
  return { name, seed, actors: actors.length, snapshots: periods.length, link, evidence, browser, native };
}
