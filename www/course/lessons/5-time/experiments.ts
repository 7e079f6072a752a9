// What the lesson on time asks of the core. This runs in the lab's worker.
import { maxIndex, range } from "d3-array";
import { simulate } from "../../../wasm/blocktide";
import type { Partitions } from "../../../wasm/blocktide";
import { picture, rowsOf } from "../../lab/picture";
import type { Groups, Row } from "../../lab/picture";
import { fitRoles } from "../../lab/trials";
import type { Mixes } from "../../lab/trials";
import { ACTORS, ROLES, WEEKS } from "./world";
import type { World } from "./world";

/** One world, fitted with and without smoothing. With `unnamed`, each week is also fitted as a file of its own. */
export async function snapshots(world: World, unnamed: boolean) {
  const [csv, key] = simulate({ model: "drifting", actors: ACTORS, roles: ROLES, steps: WEEKS, ...world });
  const [alone, smoothed] = [await fitRoles(csv, key, ROLES, "lnmmsb"), await fitRoles(csv, key, ROLES, "persistent")];
  const [{ actors }, { truth }] = [smoothed, smoothed.marks!];
  // Each fit's marks hold the truth in that fit's order of roles, which tells how the two orders correspond.
  const order = truth[0]![0]!.map((share) => alone.marks!.truth[0]![0]!.indexOf(share));
  const separate: Mixes = [];
  for (const week of unnamed ? range(1, WEEKS + 1) : []) {
    const lines = csv.split("\n").filter((line, at) => at === 0 || line.endsWith(`,${week}`));
    const fit = await fitRoles(lines.join("\n"), "", ROLES, "lnmmsb");
    separate.push(actors.map((name) => fit.membership[0]![fit.actors.indexOf(name)] ?? []));
  }
  return {
    actors,
    truth,
    separate,
    alone: alone.membership.map((mixes) => mixes.map((mix) => order.map((role) => mix[role]!))),
    smoothed: smoothed.membership,
    errors: { alone: alone.marks!.error, smoothed: smoothed.marks!.error },
    persistence: smoothed.persistence,
  };
}

export type Snapshots = Awaited<ReturnType<typeof snapshots>>;

function weekly(rows: Row[], sources: Groups, targets: Groups, at: number) {
  const partitions = { source_clusters: sources, target_clusters: targets, time_cuts: [] };
  return picture(rows, partitions, () => `Week ${at + 1}`);
}

/** Week by week, a world whose pattern changes and one whose groups do. The second is sorted in two ways. */
export function twoChanges() {
  const [planted, partitions] = simulate({ model: "planted", events: 5000, noise: 0.15 });
  const [drifting, memberships] = simulate({
    model: "drifting",
    actors: 40,
    roles: 4,
    steps: WEEKS,
    persistence: 0.85,
    one_role: true,
    compatibility: range(16).map((at) => (at % 5 === 0 ? 0.85 : 0.03)),
  });
  const { source_clusters, target_clusters } = JSON.parse(partitions) as Partitions;
  const { actors, membership } = JSON.parse(memberships) as { actors: string[]; membership: Mixes };
  const groupsIn = (at: number) =>
    range(4)
      .map((role) => actors.filter((_, actor) => maxIndex(membership[at]![actor]!) === role))
      .filter((group) => group.length > 0);
  const [events, links] = [rowsOf(planted), rowsOf(drifting)];
  return range(WEEKS).map((at) => {
    const sent = events.filter(([, , time]) => Math.floor((time * WEEKS) / 100) === at);
    const linked = links.filter(([, , time]) => time === at + 1);
    return {
      pattern: weekly(sent, source_clusters, target_clusters, at),
      asAtFirst: weekly(linked, groupsIn(0), groupsIn(0), at),
      asNow: weekly(linked, groupsIn(at), groupsIn(at), at),
    };
  });
}
