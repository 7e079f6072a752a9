// The flights, fitted once and simplified to each number of groups. This runs in the lab's worker.
import { greatest, range } from "d3-array";
import { Dataset } from "../../../wasm/blocktide";
import type { Clusters, ReadOptions } from "../../../wasm/blocktide";
import { searched, using } from "../../lab/trials";

export async function flights(file: Blob, details: Blob, options: ReadOptions, most: number) {
  return using(await Dataset.read([file], options, () => {}, [details]), (dataset) =>
    using(searched(dataset, { effort: "quick" }), (model) => {
      const { names, places } = dataset.overview();
      // A group takes its colour from its busiest airport, so that a split recolours one half only.
      const leaders: number[] = [];
      function groupsOf({ sizes, nodes, events }: Clusters) {
        let end = 0;
        return sizes.map((size) => {
          const members = range(end, (end += size)).map((at) => ({
            node: nodes[at]!,
            name: names[nodes[at]!]!,
            events: events[at]!,
            place: places!.slice(2 * nodes[at]!, 2 * nodes[at]! + 2) as [number, number],
          }));
          const leader = greatest(members, (member) => member.events)!;
          if (!leaders.includes(leader.node)) leaders.push(leader.node);
          return { members, leader: leader.name, slot: leaders.indexOf(leader.node) };
        });
      }
      const levels = range(1, most + 1).map((groups) =>
        using(model.simplified({ max_sources: groups }), (simpler) => {
          const { sources, shape } = simpler.frame();
          return { groups: groupsOf(sources), shape, kept: model.informationKeptBy(simpler) };
        }),
      );
      return { events: dataset.summary().events, shape: model.frame().shape, levels };
    }),
  );
}
