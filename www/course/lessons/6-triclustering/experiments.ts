// What the lesson on triclustering asks of the core. This runs in the lab's worker.
import { workedExample } from "../../../wasm/blocktide";
import type { Dataset, Partitions } from "../../../wasm/blocktide";
import { rowsOf } from "../../lab/picture";
import { read, resultOf, searched, using } from "../../lab/trials";

function bills(dataset: Dataset, model: Partitions) {
  const [sources, targets] = [model.source_clusters.flat(), model.target_clusters.flat()];
  const oneCell = dataset.bill({ source_clusters: [sources], target_clusters: [targets], time_cuts: [] });
  return { model: dataset.bill(model), oneCell };
}

export type Bills = ReturnType<typeof bills>;

/** The example at each scale, priced with the model that drew it. */
export function scaling(scales: number[], seed: number) {
  return Promise.all(
    scales.map(async (scale) => {
      const [csv, key] = workedExample(scale, seed);
      const truth = JSON.parse(key) as Partitions;
      return { rows: rowsOf(csv), truth, ...using(await read(csv), (dataset) => bills(dataset, truth)) };
    }),
  );
}

/** The events, and the search's answer to them. */
export async function contest(scale: number, seed: number) {
  const [csv] = workedExample(scale, seed);
  return { rows: rowsOf(csv), search: using(await read(csv), (dataset) => using(searched(dataset), resultOf)) };
}

export async function price(scale: number, seed: number, model: Partitions) {
  return using(await read(workedExample(scale, seed)[0]), (dataset) => bills(dataset, model));
}
