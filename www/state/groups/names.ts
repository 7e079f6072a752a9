// What each group on show is called.
import { computed } from "@preact/signals";
import { mode } from "d3-array";
import { whole } from "../../words/numbers";
import { givenNames, ids } from "../names";
import type { GivenName } from "../names";
import { data } from "../store";
import type { Side } from "./bands";
import { bands, isShared } from "./view";

const kind = (axis: Side) => (axis === 0 || isShared.value ? "sources" : "targets");

/** For each axis, the given name of each group that has one. The name whose size fits best wins. */
const given = computed(() =>
  ([0, 1] as const).map((axis) => {
    const [groups, found] = [bands.value?.[axis], new Map<number, GivenName>()];
    for (const name of givenNames.value) {
      const group = name.of === kind(axis) ? groups?.groupOf(ids.value.indexOf(name.member)) : undefined;
      if (group === undefined) continue;
      const misfit = (of: GivenName | undefined) => (of ? Math.abs(Math.log2(groups!.size(group) / of.size!)) : 1);
      if (misfit(name) < misfit(found.get(group))) found.set(group, name);
    }
    return found;
  }),
);

/** The value that nearly all of a group's members have, and few others: "5B: ". */
function prefix(axis: Side, group: number) {
  const groups = bands.value![axis];
  const members = groups.members(group);
  for (const { values, codes } of members.length >= 4 ? data.value!.overview.attributes : []) {
    const code = mode(members, (node) => codes[node]);
    const share = (nodes: Uint32Array) => nodes.filter((node) => codes[node] === code).length / nodes.length;
    const value = values[code] ?? "";
    const tells = value.length <= 16 && /\p{L}/u.test(value) && !/^(true|false|yes|no|na)$/i.test(value);
    if (tells && share(members) >= 0.8 && share(groups.clusters.nodes) <= 0.4) return `${value}: `;
  }
  return "";
}

function both(automatic: (axis: Side, group: number) => string): [string[], string[]] {
  const of = (axis: Side) =>
    Array.from(
      { length: bands.value?.[axis].count ?? 0 },
      (_, group) => given.value[axis]!.get(group)?.name ?? prefix(axis, group) + automatic(axis, group),
    );
  return [of(0), of(1)];
}

/** The user's name for it, or one such as "Ada, Charles and 12 others". */
export const groupNames = computed(() => both((axis, group) => bands.value![axis].clusters.names[group]!));

/** For where room is short: "Ada +13". */
export const groupLabels = computed(() =>
  both((axis, group) => {
    const { firstNode, size } = bands.value![axis];
    const full = data.value!.overview.names[firstNode(group)]!;
    const letters = Array.from(full.length > 22 ? full.replace(/(?<=.{6}),.*/s, "") : full);
    const name = letters.length > 22 ? `${letters.slice(0, 20).join("").trimEnd()}…` : letters.join("");
    return size(group) > 1 ? `${name} +${whole(size(group) - 1)}` : name;
  }),
);

export function renameGroup(axis: Side, group: number, name: string) {
  const { firstNode, size } = bands.value![axis];
  const others = givenNames.value.filter((each) => each !== given.value[axis]!.get(group));
  givenNames.value = name
    ? [...others, { of: kind(axis), name, member: ids.value[firstNode(group)]!, size: size(group) }]
    : others;
}
