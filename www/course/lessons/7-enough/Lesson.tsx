import { range } from "d3-array";
import { palette } from "../../../figure/colours";
import { useLatest } from "../../../state/latest";
import { percent, whole } from "../../../words/numbers";
import { Slices } from "../../figures/Slices";
import { StepFigure } from "../../figures/StepFigure";
import { ask } from "../../lab/ask";
import type { PlantedTrial } from "../../lab/trials";
import { Dial } from "../../parts/Dial";
import { Exercise } from "../../parts/Exercise";
import { Formula } from "../../parts/Formula";
import { Player } from "../../parts/Player";
import { Predict } from "../../parts/Predict";
import { Waiting } from "../../parts/Waiting";
import { ranged, seedSetting } from "../../settings";
import { isPerfect, nats, shapeInWords } from "../../words";
import { FlightMap } from "./FlightMap";

const SIZES = range(9).map((doublings) => 64 << doublings);
const USUAL_NOISE = 0.3;
const HARD_NOISE = 0.6;
const MUCH = 50_000;

const size = ranged("size", 1, 0, SIZES.length - 1);
const noise = ranged("noise", USUAL_NOISE, 0, 1, 0.1);
const [seed, noiseSeed] = [seedSetting(), seedSetting("noiseSeed")];

function verdict(trials: PlantedTrial[], enough: number) {
  const at = size.setting.value;
  if (noise.setting.value !== HARD_NOISE) return `The noise is at ${percent(noise.setting.value)}.`;
  if (at === enough)
    return `In this draw it takes ${whole(SIZES[at]!)} events. Noise does not hide the structure for good. It raises the price in data.`;
  return isPerfect(trials[at]!) ? "All is found. Would fewer events do?" : "Something is still missing. Add events.";
}

function Growth() {
  const { answer: trials, current } = useLatest({ noise: noise.setting.value, seed: seed.setting.value }, (world) =>
    ask((lab) => Promise.all(SIZES.map((events) => lab.plantedTrial({ ...world, events })))),
  );
  if (!trials) return <Waiting />;
  const [at, enough] = [size.setting.value, trials.findIndex(isPerfect)];
  const [trial, seen] = [trials[at]!, trials.slice(0, at + 1)];
  return (
    <>
      <div class="dials">
        <Player setting={size.setting} first={size.min} last={size.max} />
        <Dial label="Events" {...size} format={(step) => whole(SIZES[step]!)} />
        <Dial label="Noise" {...noise} format={percent} />
      </div>
      <div class="pair" aria-busy={!current}>
        <Slices
          name="found"
          title={`Found in ${whole(trial.events)} events`}
          note={`The search reports ${shapeInWords(trial.shape)}.`}
          picture={trial.picture}
          controls={<button onClick={seed.next}>Draw again</button>}
        />
        <StepFigure
          name="recovery"
          title="How much of the truth that is"
          note="For groups, 100% is a perfect match and 0% is chance."
          axis="Events"
          steps={SIZES.map(whole)}
          domain={[0, 1]}
          format={percent}
          series={[
            {
              name: "Source groups",
              colour: palette.value.accent,
              values: seen.map(({ recovery }) => recovery.sources.ari),
            },
            {
              name: "Turning points",
              colour: palette.value.mark,
              dash: [4, 4],
              values: seen.map(({ recovery, truth }) => recovery.cuts_found / truth.time_cuts.length),
            },
          ]}
          cursor={at}
          choose={(step) => (size.setting.value = step)}
        />
      </div>
      <p>
        Press play, and the events double at each step. For a while there is nothing. Then the structure arrives within
        a few doublings, and further data leaves it as it is. So “one cell” does not mean that there are no groups. It
        means that these events cannot pay for any.
      </p>
      <Exercise
        task={`Raise the noise to ${percent(HARD_NOISE)}. Find the fewest events with which every node and every turning point is recovered.`}
        solved={current && noise.setting.value === HARD_NOISE && at === enough}
        feedback={current ? verdict(trials, enough) : "Fitting…"}
      />
    </>
  );
}

function Noise() {
  const { answer } = useLatest(noiseSeed.setting.value, (asked) =>
    ask((lab) => lab.plantedTrial({ events: MUCH, noise: 1, seed: asked })),
  );
  if (!answer) return <Waiting />;
  return (
    <>
      <Slices
        name="noise"
        title={`In pure noise, the search reports ${shapeInWords(answer.shape)}`}
        note={`${whole(answer.events)} events. The best grid that it found saves ${nats(answer.gain)}.`}
        picture={answer.picture}
        controls={<button onClick={noiseSeed.next}>Draw more noise</button>}
      />
      <p>
        Some pairs are busier than others, and a method that must return four groups would build them from just such
        luck. Here every group has to be described, and what luck saves is less than the description costs.
      </p>
    </>
  );
}

export function Lesson() {
  return (
    <>
      <p>
        A method should find what is there once it has the evidence, and keep quiet until then. We can test both, by
        planting the answer. Forty people belong to four teams. Each team writes to one team, and at three turning
        points the partners change. Some events, {percent(USUAL_NOISE)} to begin with, are noise and go to anyone.
      </p>
      <Predict
        question={`We hand the search only ${SIZES[1]} events, about three for each person. What does it report?`}
        answers={[
          {
            text: "The true teams",
            feedback: "Three events say too little about a person whose partners keep changing.",
          },
          { text: "Some wrong teams", feedback: "Wrong teams would cost nats and save too few." },
          { text: "No structure", right: true, feedback: "It finds no grid that is cheaper than one cell." },
        ]}
      >
        <Growth />
      </Predict>
      <Formula
        title="How recovery is scored"
        tex={[String.raw`\text{ARI} = \frac{b - e}{\tfrac12 (t + f) - e}, \qquad e = \frac{t\, f}{\binom{n}{2}}`]}
      >
        <p>
          The adjusted Rand index looks at the pairs of n nodes: t pairs share a true group, f share a fitted one, b do
          both, and e would by chance. A turning point counts as found if a cut lies near it, within 2% of the time
          span.
        </p>
      </Formula>

      <h2>When there is nothing to find</h2>
      <Predict
        question={`Now every event goes to anyone at all, and there are ${whole(MUCH)} of them. What does the search report?`}
        answers={[
          { text: "Many small groups", feedback: "More data buys more detail only where there is some." },
          { text: "Still one cell", right: true, feedback: "More noise is still noise." },
        ]}
      >
        <Noise />
      </Predict>

      <h2>Real data, and plenty of it</h2>
      <p>
        Last, flights within the United States in 2001. The search gets each flight’s origin, destination and time of
        day. It is told nothing about where the airports are.
      </p>
      <Predict
        question="We colour a map by the groups of origins that it finds. What will we see?"
        answers={[
          { text: "Confetti", feedback: "The search has no map, but the routes have geography in them." },
          { text: "Mostly regions", right: true, feedback: "An airport’s place shows in where its flights go." },
        ]}
      >
        <FlightMap />
      </Predict>
    </>
  );
}
