// One triclustering, in the browser and natively.
import { runInBrowser } from "./browser.mjs";
import { runNatively, score } from "./native.mjs";

export async function runBlocktide({ openPage, scratchDirectory }, { name, path }, seed, criterion = "auto") {
  console.error(`${name}, seed ${seed}, ${criterion}…`);
  const { json, costs, ...browser } = await runInBrowser(openPage, path, { seed, criterion });
  const { json: nativeJson, ...native } = runNatively([
    "tricluster",
    path,
    "--directed",
    "--seed",
    seed,
    "--criterion",
    criterion,
  ]);
  const {
    criterion: used,
    shape,
    gain,
    cost,
    null_cost: nullCost,
  } = score(scratchDirectory.write("result.json", json), path);
  if (JSON.parse(nativeJson).cost !== JSON.parse(json).cost || Math.abs(JSON.parse(json).cost - cost) > 1e-5 * cost) {
    throw new Error(`The page and the command line found different models of ${name} with seed ${seed}.`);
  }
  const curve = costs.map((point) => ({ seconds: point.seconds, gain: nullCost - point.cost }));
  return { name, seed, criterion: used, shape, gain, browser: { ...browser, curve }, native };
}
