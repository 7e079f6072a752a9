// Which colour each node's group has. The groups of the readable model get one each, and finer groups inherit theirs,
// so that colours stay while the detail changes. A new run's groups take over the colours of those that they overlap.
import { signal } from "@preact/signals";
import { rollups } from "d3-array";
import type { GroupsFrame } from "../../wasm/blocktide";
import { ids } from "../names";
import { data } from "../store";
import { Bands } from "./bands";

/** By node id. */
type Slots = Map<string, number>;

export const families = signal<{ run: number; files: Blob[]; slots: [Slots, Slots] } | undefined>(undefined);

function inherited(groups: Bands, earlier: Slots | undefined): Slots {
  const members = Array.from({ length: groups.count }, (_, group) =>
    Array.from(groups.members(group), (node) => ids.value[node]!),
  );
  const overlaps = members.flatMap((list, group) =>
    rollups(
      list,
      (shared) => shared.length,
      (id) => earlier?.get(id),
    ).map(([slot, shared]) => ({ group, slot, shared })),
  );
  const slots = members.map((): number | undefined => undefined);
  for (const { group, slot } of overlaps.sort((a, b) => b.shared - a.shared)) {
    if (slot !== undefined && !slots.includes(slot)) slots[group] ??= slot;
  }
  for (let group = 0, free = 0; group < groups.count; group++) {
    while (slots.includes(free)) free++;
    slots[group] ??= free;
  }
  return new Map(members.flatMap((list, group) => list.map((id) => [id, slots[group]!] as const)));
}

export function foundFamilies(run: number, readable: GroupsFrame) {
  const { files } = data.value!.input;
  const earlier = families.value?.files === files ? families.value.slots : undefined;
  const sources = inherited(Bands.of(readable.sources), earlier?.[0]);
  const targets = readable.is_shared ? sources : inherited(Bands.of(readable.targets), earlier?.[1] ?? sources);
  families.value = { run, files, slots: [sources, targets] };
}
