import { range } from "d3-array";
import { useMemo, useState } from "preact/hooks";
import { Figure } from "../../figure/Figure";
import { oneSnapshot, spaceLines } from "../../state/roles/view";
import { chosenNode } from "../../state/view";
import { Switch } from "../../widgets/Switch";
import { rough } from "../../words/numbers";
import { mixTable } from "./fitted";
import type { Ended } from "./fitted";
import { movers, simplex } from "./simplex";
import type { Turn } from "./simplex";
import { TimeControl } from "./TimeControl";

const READING: Record<number, string> = {
  2: "Across is the mix of the two roles, and up is the number of links in all.",
  3: "The nearer a corner, the more of its role.",
  4: "The nearer a corner, the more of its role. Drag to turn it, or use Shift and the arrows.",
};
const RING = "Each role pulls its holders to its corner. Different mixes can meet in the middle.";

/** Every actor as a point between the roles. */
export function Space({ fitted, details }: Ended) {
  const { actors, roles, times, whens, overTime } = fitted;
  const [{ space }, moved] = [details.survey, movers({ fitted, details }).length];
  const [turn, setTurn] = useState<Turn>([-0.15, 0.36]);
  const [at, chosen] = [oneSnapshot.value, chosenNode.value];
  const options = [
    ...(details.true_places.length > 0 ? [["truth", "Truth"] as const] : []),
    ...(moved > 0 ? [["paths", "Paths"] as const] : []),
    ["none", "No lines"] as const,
  ];
  const [lines] = options.find(([each]) => each === spaceLines.value) ?? options[0]!;
  const onTurn = (yaw: number, pitch: number) =>
    setTurn((old) => [old[0] + yaw, Math.min(1.4, Math.max(-1.4, old[1] + pitch))]);
  const notes = [
    space.roles.length < roles.length && "A point’s area is the actor’s active share.",
    lines === "truth" &&
      `A line joins each estimate to the truth, a ring. Over all snapshots, the mixes are ${rough(details.error!)} apart on average.`,
    lines === "paths" &&
      chosen === undefined &&
      (moved === 1 ? "The line follows the actor who moved most." : `Lines follow the ${moved} who moved most.`),
  ];
  function table() {
    const { columns, rows } = mixTable(fitted, range(actors.length), [at]);
    const place = (actor: number) => details.places.subarray(4 * (at * actors.length + actor)).subarray(0, 4);
    return {
      columns: [...columns, "x", "y", "z", "Active share"],
      rows: rows.map((row, actor) => [...row, ...place(actor)]),
    };
  }
  return (
    <>
      <Figure
        name="space"
        title={`Where each actor stands${overTime ? ` ${whens[at]}` : ""}`}
        note={READING[space.roles.length] ?? RING}
        controls={
          options.length > 1 && (
            <Switch label="Lines" value={lines} options={options} onChange={(next) => (spaceLines.value = next)} />
          )
        }
        chart={useMemo(
          () => simplex({ fitted, details }, { at, lines, chosen, turn, onTurn }),
          [fitted, details, at, lines, chosen, turn],
        )}
        table={table}
        legend={notes.flatMap((note) => (note ? { note } : []))}
      />
      <TimeControl times={times} />
    </>
  );
}
