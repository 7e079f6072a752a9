// The compatibility at the time cursor, as its graph and its matrix both need it.
import { cross, max, range } from "d3-array";
import { useMemo } from "preact/hooks";
import { snapshot } from "../../state/roles/view";
import { capital } from "../../words/numbers";
import { COMPATIBILITY, compatibilityFormat } from "../../words/roles";
import type { Fitted } from "./fitted";

export function useCompatibility({ frame, roles, whens }: Fitted) {
  const byTime = frame.compatibility_by_time ?? [];
  const evolves = byTime.length > 1;
  const at = evolves ? snapshot.value : undefined;
  const matrix = byTime[at ?? -1] ?? frame.compatibility;
  // One scale for all snapshots, so that a change of colour or width is a change of value.
  const most = useMemo(() => max([frame.compatibility, ...byTime].flat(2)) || 1, [frame]);
  const [meaning, pairs] = [COMPATIBILITY[frame.link], cross(range(roles.length), range(roles.length))];
  return {
    matrix,
    most,
    evolves,
    meaning,
    pairs,
    brief: compatibilityFormat(most),
    when: at !== undefined ? `, ${whens[at]}` : evolves ? ", on average" : "",
    table: () => ({
      columns: ["From", "To", capital(meaning)],
      rows: pairs.map(([from, to]) => [roles[from]!.name, roles[to]!.name, matrix[from]![to]!]),
    }),
  };
}
