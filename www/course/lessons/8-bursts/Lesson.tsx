import { useLatest } from "../../../state/latest";
import type { Bursty } from "../../../wasm/blocktide";
import { percent, whole } from "../../../words/numbers";
import { Slices } from "../../figures/Slices";
import { ask } from "../../lab/ask";
import type { PlantedTrial } from "../../lab/trials";
import { Dial } from "../../parts/Dial";
import { Exercise } from "../../parts/Exercise";
import { Formula } from "../../parts/Formula";
import { Predict } from "../../parts/Predict";
import { Waiting } from "../../parts/Waiting";
import { ranged, seedSetting } from "../../settings";
import { nats, shapeInWords } from "../../words";

const CONVERSATION_COUNT = 1200;
const TEAM_COUNT = 3;
/** Independent conversations, to which each experiment adds one kind of dependence. */
const BASE: Bursty = {
  conversations: CONVERSATION_COUNT,
  nodes: 45,
  favourites: 0,
  turnover: 0,
  variation: 0,
  hubs: 0,
};

const burst = ranged("burst", 1, 1, 8);
const favourites = ranged("favourites", 0.3, 0, 0.6, 0.1);
const turnover = ranged("turnover", 0.4, 0, 0.8, 0.2);
const seed = seedSetting();

const hasStructure = ({ shape }: PlantedTrial) => shape.some((length) => length > 1);

/** The same draw, fitted under MODL and under the robust criterion. */
function useBothFits(settings: Bursty) {
  return useLatest({ ...BASE, ...settings, seed: seed.setting.value }, (simulator) =>
    ask((lab) => Promise.all([lab.runBurstyTrial(simulator, "modl"), lab.runBurstyTrial(simulator, "robust")])),
  );
}

function Comparison({ name, trials, current }: { name: string; trials: PlantedTrial[]; current: boolean }) {
  return (
    <div class="pair" aria-busy={!current}>
      {trials.map((trial, index) => (
        <Slices
          key={index}
          name={`${name}-${index === 0 ? "modl" : "robust"}`}
          title={`${index === 0 ? "MODL" : "The robust criterion"} reports ${shapeInWords(trial.shape)}`}
          note={`That saves ${nats(trial.gain)} on ${whole(trial.events)} events.`}
          picture={trial.picture}
          controls={index === 0 && <button onClick={seed.next}>Draw again</button>}
        />
      ))}
    </div>
  );
}

function Bursts() {
  const { answer: trials, current } = useBothFits({ groups: 1, burst: burst.setting.value });
  if (!trials) return <Waiting />;
  const isFooled = hasStructure(trials[0]);
  const feedback = isFooled
    ? `The ${whole(CONVERSATION_COUNT)} conversations are the same as before, and as random. Only their length changed.`
    : "So far MODL reports one cell, which is right. Make the conversations longer.";
  return (
    <>
      <div class="dials">
        <Dial label="Messages in a conversation" {...burst} />
      </div>
      <Comparison name="noise" trials={trials} current={current} />
      <Exercise
        task="Turn up the bursts until MODL finds groups that are not there."
        solved={current && isFooled}
        feedback={current ? feedback : "Fitting…"}
      />
      <p>
        By luck, some people have a few more conversations with one another than with the rest. Describing them as a
        group costs the same whatever a conversation’s length. But MODL counts each message as a new draw, so five
        messages about one thing look like five pieces of evidence. The saving from luck grows with the bursts until it
        passes the cost, and luck is reported as structure.
      </p>
    </>
  );
}

function Teams() {
  const settings = {
    groups: TEAM_COUNT,
    burst: 4,
    favourites: favourites.setting.value,
    turnover: turnover.setting.value,
  };
  const { answer: trials, current } = useBothFits(settings);
  if (!trials) return <Waiting />;
  const [modl, robust] = trials.map(({ recovery }) => recovery.sources.ari.toFixed(2));
  return (
    <>
      <div class="dials">
        <Dial label="Talk with favourites" {...favourites} format={percent} />
        <Dial label="People who join or leave" {...turnover} format={percent} />
      </div>
      <Comparison name="teams" trials={trials} current={current} />
      <p class="agreement">
        Agreement with the true teams, where 1 is a match: {modl} for MODL, and {robust} for the robust criterion.
      </p>
      <p>
        The robust criterion asks who is tied to whom, more than how often. It also compares each pair with what their
        being around at the same time would give, so a newcomer is not a turning point. The explorer tests your events
        for these effects, uses MODL only if it finds none, and says which it used.
      </p>
    </>
  );
}

export function Lesson() {
  return (
    <>
      <p>
        MODL takes every event to be an independent draw. Real events are not: a message gets a reply, and the reply
        gets another. Here {BASE.nodes} people hold {whole(CONVERSATION_COUNT)} conversations, each with a partner who
        is picked at random. There are no teams, and nothing ever changes.
      </p>
      <Predict
        question="We let each conversation run to several messages. What does MODL report?"
        answers={[
          { text: "Still one cell", feedback: "That would be true, but MODL cannot tell a reply from a new message." },
          { text: "Groups that are not there", right: true, feedback: "It counts one piece of luck several times." },
        ]}
      >
        <Bursts />
      </Predict>
      <Formula
        title="Why bursts inflate the evidence"
        tex={[
          String.raw`\text{saving} \approx \sum_{\text{cells}} \frac{(n - e)^2}{2e}, \qquad \frac{\operatorname{Var} n}{e} = 2b - 1`,
        ]}
      >
        <p>
          A cell has n events where e are expected. For independent events the variance of n is e, so luck saves about
          half a nat a cell. If conversations have b messages on average, with geometric lengths, the variance is 2b − 1
          times as large, and so is what luck saves. The robust criterion measures that factor and divides by it.
        </p>
      </Formula>

      <h2>Real teams, with real habits</h2>
      <Predict
        question={`Now there are ${TEAM_COUNT} teams. People also have favourite partners, and some join or leave. How many groups does MODL report?`}
        answers={[
          { text: String(TEAM_COUNT), feedback: "The teams are there, but so is much that is not a team." },
          { text: "Many more", right: true, feedback: "Each friendship and each stay looks like a group to it." },
        ]}
      >
        <Teams />
      </Predict>
    </>
  );
}
