import { range } from "d3-array";
import { palette } from "../../../figure/colours";
import { useLatest } from "../../../state/latest";
import { Switch } from "../../../widgets/Switch";
import { percent } from "../../../words/numbers";
import { Slices } from "../../figures/Slices";
import { StepFigure } from "../../figures/StepFigure";
import { Tapestry } from "../../figures/Tapestry";
import { ask } from "../../lab/ask";
import type { Mixes } from "../../lab/trials";
import { Dial } from "../../parts/Dial";
import { Exercise } from "../../parts/Exercise";
import { Formula } from "../../parts/Formula";
import { Player } from "../../parts/Player";
import { Predict } from "../../parts/Predict";
import { Waiting } from "../../parts/Waiting";
import { lessonSetting, ranged, seedSetting } from "../../settings";
import type { Snapshots } from "./experiments";
import { ACTORS, ROLES, USUAL, WEEKS } from "./world";

const persistence = ranged("persistence", USUAL.persistence, 0, 1, 0.05);
const degree = ranged("degree", USUAL.degree, 4, 24);
const { setting: actor } = ranged("actor", 0, 0, ACTORS - 1);
const week = ranged("week", 1, 1, WEEKS);
const sortedAnew = lessonSetting("anew", false);
const seed = seedSetting();
/** Smoothing that cuts the error by less than this counts as useless. Sharing one pattern gains about as much. */
const USELESS = 0.2;

function Alone() {
  const { answer } = useLatest(USUAL, (world) => ask((lab) => lab.snapshots(world, true)));
  if (!answer) return <Waiting />;
  const panels: [string, Mixes][] = [
    ["The truth", answer.truth],
    ["Alone", answer.separate],
    ["Renamed", answer.alone],
  ];
  return (
    <>
      <div class="wide">
        <Tapestry
          name="alone"
          title="Steady people, unsteady fits"
          note="A row is a person, and a column is a week. The last panel renames each week’s roles to match the other weeks’."
          cloth={{ actors: answer.actors, panels }}
        />
      </div>
      <p>
        Two things went wrong. In the middle, whole columns change colour, because each fit numbers its roles as it
        pleases. That is <em>label switching</em>, and matching the names afterwards cures it. The speckle that is left
        in the last panel is harder. One week’s links say only so much about a person, so chance changes their role, and
        you would report a career that never happened.
      </p>
    </>
  );
}

function OneActor({ fits }: { fits: Snapshots }) {
  const { ink, mark, accent } = palette.value;
  const at = Math.min(actor.value, fits.actors.length - 1);
  const role = fits.truth[0]![at]!.indexOf(Math.max(...fits.truth[0]![at]!));
  const of = (mixes: Mixes) => mixes.map((snapshot) => snapshot[at]![role]!);
  return (
    <StepFigure
      name="one-actor"
      title={`How much of role ${role + 1} is in ${fits.actors[at]}?`}
      note="Choose a row of the coloured panels to follow someone else."
      axis="Week"
      steps={range(1, WEEKS + 1).map(String)}
      domain={[0, 1]}
      format={percent}
      series={[
        { name: "The truth", colour: ink, values: of(fits.truth), dash: [4, 4] },
        { name: "Alone", colour: mark, values: of(fits.alone) },
        { name: "Smoothed", colour: accent, values: of(fits.smoothed) },
      ]}
    />
  );
}

function Smoothing() {
  const world = { persistence: persistence.setting.value, degree: degree.setting.value, seed: seed.setting.value };
  const { answer, current } = useLatest(world, (asked) => ask((lab) => lab.snapshots(asked, false)));
  if (!answer) return <Waiting />;
  const { alone, smoothed } = answer.errors;
  const cut = 1 - smoothed / alone;
  const solved = current && cut < USELESS;
  const panels: [string, Mixes][] = [
    ["The truth", answer.truth],
    ["Alone", answer.alone],
    ["Smoothed", answer.smoothed],
  ];
  return (
    <>
      <div class="pair" aria-busy={!current}>
        <Tapestry
          name="smoothing"
          title="Borrowing from the weeks around"
          note={`Mean error: ${alone.toFixed(2)} alone, ${smoothed.toFixed(2)} smoothed. The fit puts the persistence at ${answer.persistence.toFixed(2)}.`}
          cloth={{ actors: answer.actors, panels, chosen: actor }}
        />
        <OneActor fits={answer} />
      </div>
      <Exercise
        task={`Build an office in which smoothing is of little use: it cuts the error by less than ${percent(USELESS)}.`}
        solved={solved}
        feedback={
          !current
            ? "Fitting…"
            : `Smoothing ${cut < 0 ? "raises" : "cuts"} the error by ${percent(Math.abs(cut))}. ${
                solved
                  ? "The other weeks now say little about a person, and help only to learn who writes to whom. Smoothing is a bet that people last."
                  : "When would last week tell you nothing about this one?"
              }`
        }
      >
        <div class="dials">
          <Dial label="Persistence" {...persistence} format={(value) => value.toFixed(2)} />
          <Dial label="Links a week, each" {...degree} />
          <button onClick={seed.next}>Draw again</button>
        </div>
      </Exercise>
    </>
  );
}

function TwoChanges() {
  const now = useLatest(0, () => ask((lab) => lab.twoChanges())).answer?.[week.setting.value - 1];
  if (!now) return <Waiting>Drawing…</Waiting>;
  return (
    <>
      <div class="dials">
        <Player setting={week.setting} first={1} last={WEEKS} />
        <Dial label="Week" {...week} />
        <Switch
          label="How people are sorted"
          value={sortedAnew.value}
          options={[
            [false, "Keep week 1’s order"],
            [true, "Sort each week"],
          ]}
          onChange={(to) => (sortedAnew.value = to)}
        />
      </div>
      <div class="pair">
        <Slices
          name="pattern"
          title="The pattern changes"
          note="Teams stay, and change partners."
          picture={now.pattern}
        />
        <Slices
          name="membership"
          title="The groups change"
          note="Teams keep to themselves, and people change teams."
          picture={sortedAnew.value ? now.asNow : now.asAtFirst}
        />
      </div>
    </>
  );
}

export function Lesson() {
  return (
    <>
      <p>
        Networks move. The obvious way to follow one is to cut it into weeks and fit each week alone. Let us try that
        where we know the answer: an office of {ACTORS} people who mix {ROLES} roles, watched for {WEEKS} weeks. Each
        writes to about {USUAL.degree} colleagues a week, and people change only slowly.
      </p>
      <Predict
        question="We fit each week alone, and follow each person’s strongest role. How often will it change?"
        answers={[
          {
            text: "Less often than in truth",
            feedback: "Nothing ties one fit to the next, so nothing holds a role still.",
          },
          { text: "About as often", feedback: "The fits follow the real changes, and add their own." },
          { text: "Far more often", right: true, feedback: "Most of the changes that you will see are not real." },
        ]}
      >
        <Alone />
      </Predict>

      <h2>Smoothing</h2>
      <p>
        The cure is to tell the model what you already believe: a person this week is much like the same person last
        week. How much alike is called the <em>persistence</em>. It runs from 0 for a stranger every Monday to 1 for no
        change of character at all. The fit learns it from the data. Each week’s estimate then weighs that week’s links
        against the weeks before and after, and the roles keep their names because one model covers them all.
      </p>
      <Smoothing />
      <Formula
        title="The model behind the smoothing"
        tex={[
          String.raw`\pi_{i,t} = \operatorname{softmax}(\mu_t + d_{i,t})`,
          String.raw`\mu_t = \mu_{t-1} + w_t, \qquad w_t \sim \mathcal N(0, \Phi)`,
          String.raw`d_{i,t} = \rho\, d_{i,t-1} + \sqrt{1-\rho^2}\; e_{i,t}, \qquad e_{i,t} \sim \mathcal N(0, \Sigma)`,
        ]}
      >
        <p>
          Person i’s mix π is the office’s mean μ, which takes a random walk, plus a character d of their own, which
          lasts with persistence ρ. At ρ = 0 only the mean is smoothed, as in the model of Fu, Song and Xing. The error
          above is the mean distance between the true mixes and the fitted ones.
        </p>
      </Formula>

      <h2>What is it that changes?</h2>
      <p>
        So far the people changed, and the rules of who writes to whom stood still. It can be the other way round. Here
        are two more offices, each sorted by its true teams of week 1. Play the weeks, and watch the blocks.
      </p>
      <TwoChanges />
      <p>
        Where the pattern changes, the blocks jump but stay sharp: one order of the people serves for all time. Where
        the groups change, the blocks dissolve, and only sorting each week anew brings back the pattern that was there
        all along.
      </p>
      <p>
        If both were free to change, any week could be explained either way, so a model holds one of them still.
        Blocktide’s <strong>Roles</strong> fixes the pattern and lets people drift. Its <strong>Groups</strong> fixes
        the people and looks for the moments at which the pattern turns. That is the next lesson.
      </p>
    </>
  );
}
