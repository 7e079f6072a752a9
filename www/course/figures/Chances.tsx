import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { hue, palette, shadeOf } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { heat } from "../../figure/heat";
import { percent } from "../../words/numbers";
import { groupName } from "../lab/recipes";

interface Props {
  name: string;
  title: string;
  note?: ComponentChildren;
  chances: number[][];
  /** The chance that has the strongest shade. */
  most: number;
  height: string;
}

/** A block matrix. */
export function Chances({ chances, most, ...caption }: Props) {
  const { ramp } = palette.value;
  const groups = chances.map((_, group) => ({ name: groupName(group), colour: hue(group) }));
  const chart = useMemo(
    () =>
      heat({
        rows: groups,
        columns: groups,
        shades: ramp,
        shadeOf: (k, l) => shadeOf(chances[k]![l]! / most),
        textOf: (k, l) => percent(chances[k]![l]!),
        lines: (k, l) => [`${groupName(k)} with ${groupName(l)}`, `${percent(chances[k]![l]!)} of pairs are linked`],
      }),
    [chances, ramp],
  );
  const table = () => ({
    columns: ["Group", ...groups.map(({ name }) => name)],
    rows: chances.map((row, group) => [groupName(group), ...row]),
  });
  return <Figure {...caption} chart={chart} table={table} />;
}
