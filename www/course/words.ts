// How results are put into words.
import { counted } from "../words/numbers";
import type { PlantedTrial } from "./lab/trials";

export const shapeInWords = ([sources, targets, intervals]: [number, number, number]) =>
  sources * targets * intervals === 1
    ? "one cell"
    : `${counted(sources, "source group")}, ${counted(targets, "target group")} and ${counted(intervals, "interval")}`;

export const nats = (value: number) =>
  `${Math.abs(value).toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 })} nats`;

/** Whether every node is in its true group, and every true cut was found and no other. */
export const isPerfect = ({ recovery, truth, shape }: PlantedTrial) =>
  recovery.sources.moved + recovery.targets.moved === 0 &&
  recovery.cuts_found === truth.time_cuts.length &&
  shape[2] === truth.time_cuts.length + 1;
