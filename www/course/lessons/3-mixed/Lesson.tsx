import { maxIndex } from "d3-array";
import { useMemo } from "preact/hooks";
import { bars } from "../../../figure/bars";
import { hue } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import { percent } from "../../../words/numbers";
import { Exercise } from "../../parts/Exercise";
import { Formula } from "../../parts/Formula";
import { Predict } from "../../parts/Predict";
import { CAST, Miserables } from "./Miserables";
import { CLUBS, Friends, MixPicker, mixSetting, SCHOOL, useAcquaintances } from "./Newcomer";
import { Priors } from "./Priors";

const SECRET = [0.3, 0.1, 0.6];
/** How near each chance must come. */
const NEAR = 0.03;
const MOST = Math.max(...SCHOOL.compatibility.flat());

const [mia, guess] = [mixSetting("mia", [0.5, 0.35, 0.15]), mixSetting("guess", [0.34, 0.33, 0.33])];

function Mia() {
  const { answer: met } = useAcquaintances(mia.value);
  return (
    <div class="pair">
      <MixPicker name="mia" actor="Mia" setting={mia} />
      {met ? <Friends met={met} /> : <div />}
    </div>
  );
}

function Sam() {
  const [wanted = [], reached = []] = [useAcquaintances(SECRET), useAcquaintances(guess.value)].map(
    ({ answer }) => answer?.chances,
  );
  const clubs = wanted.flatMap((goal, role) =>
    reached[role] === undefined ? [] : [{ name: CLUBS[role]!, goal, chance: reached[role], colour: hue(role) }],
  );
  const chart = useMemo(
    () =>
      bars(
        clubs.map(({ name, goal, chance, colour }) => ({
          name,
          colour,
          length: chance / MOST,
          tick: goal / MOST,
          text: `${percent(chance)} (Sam: ${percent(goal)})`,
          lines: [name, `Your guess gives ${percent(chance)}`, `Sam has ${percent(goal)}`],
        })),
      ),
    [wanted, reached],
  );
  const worst = clubs[maxIndex(clubs, ({ goal, chance }) => Math.abs(goal - chance))];
  const solved = worst !== undefined && Math.abs(worst.goal - worst.chance) <= NEAR;
  return (
    <Exercise
      task="Now do what a fit does. You know only what share of each club Sam is friends with. Find his mix: drag him until each bar reaches its mark."
      solved={solved}
      feedback={
        solved
          ? `Sam is only ${percent(SECRET[1]!)} choir, though he knows ${percent(wanted[1]!)} of the singers. Most of those friends come with the theatre. A mix is not just a tally of links.`
          : worst &&
            `Your Sam has too ${worst.chance < worst.goal ? "few" : "many"} friends in ${worst.name.toLowerCase()}: ${percent(worst.chance)}, where the real one has ${percent(worst.goal)}.`
      }
    >
      <MixPicker name="sam" actor="Sam" setting={guess} />
      <Figure
        name="sam-chances"
        title="Share of each club that are his friends"
        note="Bars are what your guess would give. Marks are the real Sam."
        chart={chart}
        table={() => ({
          columns: ["Role", "Guess", "Sam"],
          rows: clubs.map(({ name, chance, goal }) => [name, chance, goal]),
        })}
        height="4.4rem"
      />
    </Exercise>
  );
}

export function Lesson() {
  const [, [apart, within, near]] = SCHOOL.compatibility;
  return (
    <>
      <p>
        A block model puts each actor in one box, and people rarely fit in one. Mia plays football, sings in the choir
        and does a little theatre. <em>Mixed membership</em> gives her a share of each <em>role</em>. With three roles,
        every mix is a point in a triangle: the nearer a corner, the more of that role.
      </p>
      <p>
        Whenever two pupils meet, each picks a role from their own mix, and the block matrix gives the chance that they
        become friends. Here it is {percent(within)} in the same role, {percent(near)} between choir and theatre, and{" "}
        {percent(apart)} otherwise.
      </p>
      <Mia />
      <Formula
        title="The chance of a link"
        tex={[
          String.raw`z_{i \to j} \sim \text{Categorical}(\pi_i)`,
          String.raw`z_{j \to i} \sim \text{Categorical}(\pi_j)`,
          String.raw`P(Y_{ij} = 1) = \sum_{k,l} \pi_{ik}\,B_{kl}\,\pi_{jl} = \pi_i^{\top} B\,\pi_j`,
        ]}
      >
        <p>π is a mix. With every actor in a corner, this is the plain block model again.</p>
      </Formula>
      <Sam />

      <h2>Where do mixes come from?</h2>
      <p>
        A model also needs a <em>prior</em>, which says how a whole school is spread over the triangle. The classic one
        is the <em>Dirichlet</em>. It has one number α for each role: small ones push pupils out to the corners, and
        large ones draw them together.
      </p>
      <Predict
        question="In this school, those who sing more also act more. Can a Dirichlet make the two shares rise together?"
        answers={[
          {
            text: "Yes, with a large α for both",
            feedback: "That makes both shares large, but one still gains at the other’s expense. Try it.",
          },
          {
            text: "Yes, with a small α for both",
            feedback: "That makes both shares rare, and brings their correlation toward zero from below. Try it.",
          },
          {
            text: "No, whatever the α",
            right: true,
            feedback: "Any two shares of a Dirichlet are negatively correlated. Try to beat it.",
          },
        ]}
      >
        <Priors />
        <p>
          The <em>logistic normal</em> draws a score for each role from a bell curve, and turns the scores into shares.
          Scores can be correlated, so roles can go together or shut each other out. That is one reason why Blocktide
          uses it.
        </p>
      </Predict>
      <Formula
        title="The two priors"
        tex={[
          String.raw`\pi \sim \text{Dirichlet}(\alpha), \quad \alpha_0 = \sum_k \alpha_k`,
          String.raw`\operatorname{Cov}(\pi_k, \pi_l) = -\frac{\alpha_k \alpha_l}{\alpha_0^2 (\alpha_0 + 1)}`,
          String.raw`\gamma \sim \mathcal{N}(\mu, \Sigma), \quad \pi_k = \frac{e^{\gamma_k}}{\sum_l e^{\gamma_l}}`,
        ]}
      />

      <h2>Les Misérables</h2>
      <p>
        Here are {CAST.length} characters of Victor Hugo’s novel, linked when they meet in a chapter. The engine is
        asked for three roles. It sees the links, and not a word of the book.
      </p>
      <Predict
        question="Who of these three comes out as the most mixed?"
        answers={[
          { text: "Valjean, who meets the most people", feedback: "Many links need not mean many roles. Look below." },
          {
            text: "Marius, torn between love and revolt",
            right: true,
            feedback: "He lives in two worlds. Find him below.",
          },
          { text: "Enjolras, who leads the students", feedback: "He seldom leaves his own circle. Look below." },
        ]}
      >
        <Miserables />
      </Predict>
      <div class="note">
        The network is derived from D. E. Knuth's <cite>The Stanford GraphBase</cite> (© 1993 Stanford University), by
        way of vega-datasets, and is not itself part of the GraphBase.
      </div>
    </>
  );
}
