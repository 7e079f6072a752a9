import { useLatest } from "../../../state/latest";
import type { BlockRecipe } from "../../../wasm/blocktide";
import { counted, percent, whole } from "../../../words/numbers";
import { Adjacency, sortedBy } from "../../figures/Adjacency";
import { Chances } from "../../figures/Chances";
import { ask } from "../../lab/ask";
import { communities } from "../../lab/recipes";
import { Dial } from "../../parts/Dial";
import { Exercise } from "../../parts/Exercise";
import { Formula } from "../../parts/Formula";
import { Predict } from "../../parts/Predict";
import { lessonSetting, wholeSetting } from "../../settings";
import { BlockEditor, MOST_CHANCE } from "./BlockEditor";
import { NOISE_STEP, NoiseCurve } from "./NoiseCurve";

const SIZES = [30, 30, 30];
const PRESETS = {
  Communities: communities(3, 0.45, 0.05),
  "Three sides": communities(3, 0.02, 0.35),
  "A chain": [0.05, 0.45, 0.02, 0.45, 0.05, 0.3, 0.02, 0.3, 0.5],
  "No structure": communities(3, 0.2, 0.2),
};
const FADING: BlockRecipe = { sizes: [50, 50, 50], chances: communities(3, 0.3, 0.02), noise: 0, seed: 1 };
const TASK = { noise: 0.8, goal: 0.85, fewest: 50, most: 250 };

const isSound = (chance: number, at: number, all: number[]) =>
  typeof chance === "number" &&
  chance >= 0 &&
  chance <= MOST_CHANCE &&
  chance === all[3 * (at % 3) + Math.floor(at / 3)];
const chances = lessonSetting("chances", PRESETS.Communities, (all) => all.length === 9 && all.every(isSound));
const seed = wholeSetting("seed", 1, 0);
const recovered = lessonSetting<boolean>("recovered", false);
const noise = wholeSetting("noise", 0, 0, 100);
const size = wholeSetting("size", TASK.fewest, TASK.fewest, TASK.most);

/** A network without links has nothing to fit. */
function useNetwork(recipe: BlockRecipe) {
  return useLatest(recipe, (question) =>
    ask(async (core) => {
      const drawn = await core.draw(question);
      const found = drawn.graph.links.length > 0 ? (await core.recover(question)).grouping : undefined;
      return { ...drawn, found, shuffled: await core.shuffled(drawn.graph.actors, question.seed) };
    }),
  );
}

type Network = NonNullable<ReturnType<typeof useNetwork>["answer"]>;

function Found({ name, network, sorted = true }: { name: string; network: Network; sorted?: boolean }) {
  const found = sorted ? network.found : undefined;
  return (
    <Adjacency
      name={name}
      title={found ? "Sorted by the fit" : "What the fit is given"}
      note={
        found
          ? `${new Set(found.groups).size === 1 ? "It gives up, and uses just one group" : `${percent(found.correct!)} are in the right group`}. Colours are the true groups.`
          : "The same links, shuffled. It cannot see the colours."
      }
      graph={network.graph}
      order={found ? sortedBy(found.groups, network.shuffled) : network.shuffled}
      blocks={found?.groups}
      colours={network.groups}
    />
  );
}

function Workshop() {
  const { answer: network } = useNetwork({ sizes: SIZES, chances: chances.value, noise: 0, seed: seed.value });
  if (!network) return <div class="awaited" />;
  return (
    <>
      <div class="pair">
        <div class="stack">
          <h3>The block matrix: the chance of a link</h3>
          <BlockEditor setting={chances} />
          <div class="answers">
            {Object.entries(PRESETS).map(([name, preset]) => (
              <button
                key={name}
                aria-pressed={preset.join() === chances.value.join()}
                onClick={() => (chances.value = preset)}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
        <div class="stack">
          <Adjacency
            name="drawn"
            title="A network drawn from it"
            note={`${counted(network.graph.actors, "actor")} and ${counted(network.graph.links.length, "link")}.`}
            graph={network.graph}
            order={sortedBy(network.groups)}
            blocks={network.groups}
            colours={network.groups}
          />
          <div class="answers">
            <button onClick={() => seed.value++}>Toss the coins again</button>
          </div>
        </div>
      </div>
      <Formula
        title="The model"
        tex={[
          String.raw`z_i \sim \text{Categorical}(\alpha)`,
          String.raw`Y_{ij} \mid z_i, z_j \sim \text{Bernoulli}(B_{z_i z_j})`,
        ]}
      >
        <p>z is an actor’s group, α holds the groups’ shares, and B is the block matrix. Here the sizes are fixed.</p>
      </Formula>

      <h2>Run it backwards</h2>
      <p>
        Real data comes without the recipe. So shuffle your network, throw away the groups and the chances, and tell the
        engine only that there are three groups. It looks for the recipe that makes these links most likely.
      </p>
      <div class="pair">
        <div class="stack">
          <Found name="recovered" network={network} sorted={recovered.value} />
          <div class="answers">
            <button class="primary" disabled={!network.found} onClick={() => (recovered.value = !recovered.value)}>
              {recovered.value ? "Shuffle it again" : "Recover the groups"}
            </button>
          </div>
        </div>
        {recovered.value && network.found ? (
          <Chances
            name="estimated"
            title="The block matrix that it estimates"
            note="Compare it with yours. Then go back, and try a harder recipe."
            chances={network.found.compatibility}
            most={MOST_CHANCE}
            height="15.5rem"
          />
        ) : (
          <div class="to-come note">
            {network.found
              ? "The block matrix that it estimates will appear here."
              : "Without links, there is nothing to fit."}
          </div>
        )}
      </div>
    </>
  );
}

function Fading() {
  const { answer: network } = useNetwork({ ...FADING, noise: noise.value / 100 });
  return (
    <>
      <Dial label="Noise" setting={noise} min={0} max={100} step={NOISE_STEP} format={(level) => `${level}%`} />
      <div class="pair">
        {network ? <Found name="noisy" network={network} /> : <div class="awaited" />}
        <NoiseCurve recipe={FADING} noise={noise} />
      </div>
      <p>
        Each actor has only so many links to give its group away. While they lean clearly one way, the fit shrugs the
        noise off. Once the lean is no larger than luck, it does little better than guessing, although the groups are
        still there in the recipe. Theory puts the edge where a number called the <em>signal</em> falls below 1.
        {network && ` It is now ${network.signal.toFixed(1)}.`}
      </p>
    </>
  );
}

function Rescue() {
  const { answer: network, current } = useNetwork({ ...FADING, sizes: Array(3).fill(size.value), noise: TASK.noise });
  const correct = network?.found?.correct ?? 0;
  const solved = current && correct >= TASK.goal;
  return (
    <Exercise
      task={`The noise is stuck at ${percent(TASK.noise)}, but you can collect more data. Find a size at which the fit puts ${percent(TASK.goal)} of the actors in the right group.`}
      solved={solved}
      feedback={
        !network || !current
          ? "Fitting…"
          : `With ${whole(network.graph.actors)} actors the signal is ${network.signal.toFixed(1)}, and ${percent(correct)} are right. ${
              solved
                ? "The chances are as blurred as before, but each actor now has more links to be judged by."
                : "Each actor needs more links."
            }`
      }
    >
      <Dial label="Actors in each group" setting={size} min={TASK.fewest} max={TASK.most} step={25} />
      {network && <Found name="rescued" network={network} />}
    </Exercise>
  );
}

export function Lesson() {
  return (
    <>
      <p>
        Here is a recipe for a network. Put each actor in a group. For each two groups, choose the chance of a link.
        Then go through every pair of actors, and toss a coin with that chance. That is the whole{" "}
        <em>stochastic block model</em>. Move the sliders, and watch the coins land.
      </p>
      <Workshop />

      <h2>Add noise</h2>
      <p>
        Now take three clear communities and blur them. Noise moves every chance toward the average, so the number of
        links stays about the same. At 100%, all the blocks are alike.
      </p>
      <Predict
        question="As the noise rises from 0 to 100%, what happens to the share of actors that the fit gets right?"
        answers={[
          { text: "It falls steadily", feedback: "The first noise costs almost nothing. Turn it up and see." },
          {
            text: "It holds, then collapses well before 100%",
            right: true,
            feedback: "Turn the noise up, and find the cliff.",
          },
          {
            text: "It holds until the blocks are all but alike",
            feedback: "The fit loses the groups while the chances still differ. Turn the noise up and see.",
          },
        ]}
      >
        <Fading />
      </Predict>
      <Formula
        title="Noise, and the signal"
        tex={[
          String.raw`B^{\text{noisy}}_{kl} = (1 - \varepsilon)\,B_{kl} + \varepsilon\,d`,
          String.raw`\text{signal} = \lambda_2^2 \,/\, \lambda_1`,
        ]}
      >
        <p>
          ε is the noise, and d is the average chance. The λ are the two largest eigenvalues, by size, of the matrix of
          links that an actor of each group expects with each group. A signal of 1 is the Kesten–Stigum threshold. It is
          sharp for very large sparse networks, and a guide for small ones like these.
        </p>
      </Formula>

      <h2>Get them back</h2>
      <Rescue />
    </>
  );
}
