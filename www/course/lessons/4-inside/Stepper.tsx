import { extent } from "d3-array";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Figure } from "../../../figure/Figure";
import type { HalfStep, PlainGraph } from "../../../wasm/blocktide";
import { percent, signedWhole } from "../../../words/numbers";
import { Chances } from "../../figures/Chances";
import { curves } from "../../figures/curves";
import { Web } from "../../figures/Web";
import { wholeSetting } from "../../settings";

const BEAT_MS = 450;

export const step = wholeSetting("step", 0, 0);

const kindOf = (at: number) => (at === 0 ? "Start" : at % 2 === 1 ? "E-step" : "M-step");
const TOLD = {
  Start: "A rough guess: a few actors at random, each with its neighbours as a group.",
  "E-step": "The block matrix was held, and each actor moved toward the groups that explain its links.",
  "M-step": "The actors were held, and each chance became the share of its block’s pairs that are linked.",
};

interface Props {
  graph: PlainGraph;
  run: HalfStep[];
  start: number;
  onRestart(): void;
}

/** One run of EM, half an iteration at a time. */
export function Stepper({ graph, run, start, onRestart }: Props) {
  const [playing, setPlaying] = useState(false);
  const at = Math.min(step.value, run.length - 1);
  const [{ grouping }, ended] = [run[at]!, at === run.length - 1];
  useEffect(() => {
    if (!playing || ended) return setPlaying(false);
    const timer = setTimeout(() => (step.value = at + 1), BEAT_MS);
    return () => clearTimeout(timer);
  }, [playing, at, run]);

  const taken = run.slice(1, at + 1).map(({ bound }, before) => ({ x: before + 1, y: bound! }));
  const chart = useMemo(() => {
    const points = taken.map(({ x, y }) => ({ x, y, lines: [kindOf(x), signedWhole(y)], chosen: x === at }));
    return curves({
      curves: [{ points, colour: "accent" }],
      x: { title: "Steps", domain: [0, run.length - 1], format: String },
      y: { domain: extent(run, ({ bound }) => bound) as [number, number], format: signedWhole },
    });
  }, [run, at]);
  function play() {
    if (ended) step.value = 0;
    setPlaying(!playing);
  }
  return (
    <>
      <div class="wide stepper">
        <div class="answers">
          <button
            class="primary"
            aria-keyshortcuts="S"
            aria-disabled={ended}
            onClick={() => (setPlaying(false), ended || (step.value = at + 1))}
          >
            Step
          </button>
          <button aria-keyshortcuts="P" onClick={play}>
            {playing ? "Pause" : ended ? "Replay" : "Play"}
          </button>
          <button onClick={onRestart}>Another start</button>
        </div>
        <p aria-live={playing ? "off" : "polite"}>
          <strong>{ended ? "It has stopped." : `${kindOf(at)}.`}</strong>{" "}
          {ended ? `It ends with ${percent(grouping.correct!)} of the actors in the right group.` : TOLD[kindOf(at)]}
        </p>
      </div>
      <div class="pair">
        <Web
          name="em-web"
          title={`The groups, from start ${start}`}
          note="Each pie is how sure the fit is. E-steps change these."
          graph={graph}
          membership={grouping.membership}
          height="min(26rem, 88vw)"
        />
        <div class="stack">
          <Chances
            name="em-chances"
            title="The block matrix"
            note="M-steps change this."
            chances={grouping.compatibility}
            most={0.8}
            height="11rem"
          />
          <Figure
            name="em-score"
            title="The score"
            chart={chart}
            table={() => ({ columns: ["Step", "Kind", "Score"], rows: taken.map(({ x, y }) => [x, kindOf(x), y]) })}
            height="12rem"
          />
        </div>
      </div>
    </>
  );
}
