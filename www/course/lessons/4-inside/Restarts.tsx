import { extent, max, maxIndex } from "d3-array";
import { useMemo } from "preact/hooks";
import { Figure } from "../../../figure/Figure";
import type { HalfStep, PlainGraph } from "../../../wasm/blocktide";
import { percent, signedWhole } from "../../../words/numbers";
import { curves } from "../../figures/curves";
import { Web } from "../../figures/Web";
import { wholeSetting } from "../../settings";

/** Runs that end this close have found the same peak. */
const SAME = 1;

/** 0 for the best. */
const inspected = wholeSetting("inspected", 0, 0);

/** Every run's climb, and where a chosen one ends. */
export function Restarts({ graph, runs }: { graph: PlainGraph; runs: HalfStep[][] }) {
  const ends = runs.map((run) => ({ score: run.at(-1)!.bound!, ...run.at(-1)!.grouping }));
  const best = maxIndex(ends, ({ score }) => score);
  const shown = runs[inspected.value - 1] ? inspected.value - 1 : best;
  const chart = useMemo(() => {
    const climbs = runs.map((run, start) => {
      const end = {
        lines: [`Start ${start + 1}`, `Score ${signedWhole(ends[start]!.score)}`],
        chosen: start === shown,
        choose: () => (inspected.value = start + 1),
      };
      const points = run.slice(1).map(({ bound }, at) => ({ x: at + 1, y: bound!, ...(at + 2 === run.length && end) }));
      return { points, colour: start === shown ? ("mark" as const) : ("accent" as const), faint: start !== shown };
    });
    return curves({
      curves: climbs,
      x: { title: "Steps", domain: [0, max(runs, (run) => run.length)!], format: String },
      y: { domain: extent(runs.flat(), ({ bound }) => bound) as [number, number], format: signedWhole },
    });
  }, [runs, shown]);
  const table = () => ({
    columns: ["Start", "Score", "Correct"],
    rows: ends.map(({ score, correct }, start) => [start + 1, score, correct!]),
  });
  return (
    <>
      <div class="pair">
        <Figure
          name="restarts"
          title={`The score, from ${runs.length} starts`}
          note="Choose the end of a climb to see where it got to."
          chart={chart}
          table={table}
          height="min(24rem, 88vw)"
        />
        <Web
          name="restart-web"
          title={`Where start ${shown + 1} ends`}
          note={`Score ${signedWhole(ends[shown]!.score)}, with ${percent(ends[shown]!.correct!)} in the right group.`}
          graph={graph}
          membership={ends[shown]!.membership}
        />
      </div>
      <p>
        Of the {runs.length} starts, {ends.filter(({ score }) => score > ends[best]!.score - SAME).length} reach the
        highest peak, where {percent(ends[best]!.correct!)} of the actors are right. You need no answer key to pick them
        out: the score does it. So the cure is to restart, and Blocktide does that on your data. It makes better first
        guesses than these, races several, and keeps the winner.
      </p>
    </>
  );
}
