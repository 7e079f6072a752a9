// Settings of the block model that several lessons draw from.
import { range } from "d3-array";

export const groupName = (group: number) => String.fromCharCode(65 + group);

/** Row by row. */
export const communities = (count: number, within: number, between: number) =>
  range(count * count).map((at) => (at % (count + 1) === 0 ? within : between));
