import type { Summary } from "../wasm/blocktide";

/** Column names that read well as nouns and take a plain "s". */
const TELLING = new RegExp(
  "^(origin|destination|author|writer|reader|customer|product|user|item|buyer|seller|donor|lender|borrower|" +
    "student|teacher|course|patient|doctor|station|airport|speaker|listener|member|voter|paper|book|film)$|^[a-z]{3,}(er|ee)$",
);

/** The ends of a trip, as in "StartStation Id". */
const STATION = /station/;

/** What to call a source and a target, in the singular. */
export function nouns({ columns, direction, details }: Summary): [source: string, target: string] {
  if (direction === "undirected") return ["participant", "participant"];
  const [source, target] = [columns.source.toLowerCase(), columns.target.toLowerCase()];
  const placed = source === "source" && details.includes("latitude");
  if (placed || (STATION.test(source) && STATION.test(target))) return ["origin", "destination"];
  return [TELLING.test(source) ? source : "sender", TELLING.test(target) ? target : "recipient"];
}

/** What to call a member of a group that is the same at both ends of the events. */
export function getSharedNoun(summary: Summary) {
  if (nouns(summary)[0] !== "origin") return "participant";
  return STATION.test(summary.columns.source.toLowerCase()) ? "station" : "place";
}
