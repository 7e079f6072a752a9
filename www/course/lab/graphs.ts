// Draws single small networks, and fits them. This runs in the lab's worker.
import {
  ascend,
  crossingLinks,
  drawAcquaintances,
  drawBlocks,
  drawCrowd,
  fitGraph,
  shuffled,
} from "../../wasm/blocktide";
import type { BlockRecipe, PlainGraph } from "../../wasm/blocktide";

function recover(recipe: BlockRecipe, roles = recipe.sizes.length) {
  const drawn = drawBlocks(recipe);
  return { drawn, ...fitGraph(drawn.graph, { model: "sbm", roles }, Int32Array.from(drawn.groups)) };
}

export const graphs = {
  draw: drawBlocks,
  drawCrowd,
  drawAcquaintances,
  recover,
  shuffled: (count: number, seed: number) => [...shuffled(count, seed)],
  crossing: (graph: PlainGraph, groups: number[]) => crossingLinks(graph, Int32Array.from(groups)),

  underNoise: (recipe: BlockRecipe, levels: number[]) =>
    levels.map((noise) => {
      const { drawn, grouping } = recover({ ...recipe, noise });
      return { noise, correct: grouping.correct!, signal: drawn.signal, links: drawn.graph.links.length };
    }),

  fitMixes: (graph: PlainGraph, roles: number) =>
    fitGraph(graph, { model: "lnmmsb", hubs: "yes", roles }, new Int32Array()),

  /** A run of EM from each of the seeds. */
  ascents(recipe: BlockRecipe, seeds: number[]) {
    const drawn = drawBlocks(recipe);
    const run = (seed: number) => ascend(drawn.graph, recipe.sizes.length, seed, Int32Array.from(drawn.groups)).steps;
    return { drawn, runs: seeds.map(run) };
  },

  /** A fit with each of the numbers of groups. */
  sweep: (recipe: BlockRecipe, counts: number[]) => counts.map((roles) => recover(recipe, roles)),
};
