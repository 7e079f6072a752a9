import { computed } from "@preact/signals";
import { formatSpan } from "../../words/times";
import { data } from "../store";
import { groupsFrame } from "./shown";

/** What each period of the triclustering on show is called. */
export const periodNames = computed(() => {
  if (!data.value || !groupsFrame.value) return [];
  const [{ summary, overview }, { starts, wraps }] = [data.value, groupsFrame.value];
  // Where times are waves, a period ends with its last wave and not with the next period's first.
  const [first, last] = overview.span;
  const waves = summary.clock.kind === "number" && last - first + 1 === overview.volume.length;
  return starts.map((start, period) => {
    const next = starts[period + 1];
    return formatSpan(summary.clock, start, next === undefined ? (wraps ? starts[0]! : last) : waves ? next - 1 : next);
  });
});
