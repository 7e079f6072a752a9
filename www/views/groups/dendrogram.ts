import { sum } from "d3-array";
import type { Axis, Merge } from "../../wasm/blocktide";

/**
 * The tree of one axis's merges, as path data. `point` takes a place along the axis and a height from 0 to 1, which is
 * the square root of the share of the information that the axis's merges have lost by then.
 */
export function dendrogram(
  hierarchy: Merge[],
  axis: Axis,
  leaves: number[],
  point: (along: number, height: number) => string,
) {
  const merges = hierarchy.filter((merge) => merge.axis === axis);
  const [tips, whole] = [
    leaves.map((along) => ({ along, height: 0 })),
    sum(merges, ({ cost }) => Math.max(0, cost)) || 1,
  ];
  let lost = 0;
  const forks = merges.map(({ into, from, cost }) => {
    const [a, b, height] = [tips[into]!, tips[from]!, Math.sqrt((lost += Math.max(0, cost)) / whole)];
    tips[into] = { along: (a.along + b.along) / 2, height };
    return `M${point(a.along, a.height)}L${point(a.along, height)}L${point(b.along, height)}L${point(b.along, b.height)}`;
  });
  return forks.join("");
}
