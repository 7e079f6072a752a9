import { computed } from "@preact/signals";
import { interpolateLab } from "d3-interpolate";
import { hue, palette } from "../../figure/colours";
import { families } from "../../state/groups/families";
import { shown } from "../../state/groups/shown";
import { bands } from "../../state/groups/view";
import { ids } from "../../state/names";

const TINTS = [0, 0.4, -0.3, 0.2, -0.15, 0.55, -0.45];

/** The colour of each group of each axis, once a fit has ended. Groups of one family are lighter and darker. */
export const groupHues = computed(() => {
  const known = shown.value && families.value?.run === shown.value.run ? families.value.slots : undefined;
  const of = (axis: 0 | 1) => {
    const [groups, seen] = [bands.value?.[axis], new Map<number, number>()];
    return Array.from({ length: groups?.count ?? 0 }, (_, group) => {
      const slot = known?.[axis].get(ids.value[groups!.firstNode(group)]!);
      if (slot === undefined) return palette.value.inactive;
      const tint = TINTS[(seen.get(slot) ?? 0) % TINTS.length]!;
      seen.set(slot, (seen.get(slot) ?? 0) + 1);
      return tint === 0 ? hue(slot) : interpolateLab(hue(slot), tint > 0 ? "white" : "black")(Math.abs(tint));
    });
  };
  return [of(0), of(1)] as const;
});
