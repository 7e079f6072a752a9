// How the page names the parts of a table.
import type { Sample } from "../wasm/blocktide";
import { whole } from "./numbers";

/** "4, 9 and 120 more". */
export function someOf(first: (string | number)[], total: number) {
  return first.join(", ") + (total > first.length ? ` and ${whole(total - first.length)} more` : "");
}

/** The one column of the time, or those that are joined as "Date+Time". */
export function timeColumns({ columns: { time }, header }: Sample) {
  if (!time) return [];
  return header.includes(time) ? [time] : time.split("+");
}
