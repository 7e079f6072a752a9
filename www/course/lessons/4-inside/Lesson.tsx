import { range } from "d3-array";
import { useLatest } from "../../../state/latest";
import { ask } from "../../lab/ask";
import { communities } from "../../lab/recipes";
import { Formula } from "../../parts/Formula";
import { Predict } from "../../parts/Predict";
import { wholeSetting } from "../../settings";
import { HowMany } from "./HowMany";
import { Restarts } from "./Restarts";
import { step, Stepper } from "./Stepper";

const NETWORK = { sizes: [12, 12, 12, 12], chances: communities(4, 0.6, 0.06), noise: 0, seed: 1 };
const STARTS = range(1, 21);

const start = wholeSetting("start", 1, 1, STARTS.length);

function restart() {
  start.value = (start.value % STARTS.length) + 1;
  step.value = 0;
}

export function Lesson() {
  const { answer } = useLatest(STARTS, (seeds) => ask((core) => core.ascents(NETWORK, seeds)));
  return (
    <>
      <p>
        If you knew the groups, the block matrix would be easy: count the links in each block. If you knew the block
        matrix, the groups would be easy: put each actor where its links fit best. You know neither. So guess one, and
        take turns.
      </p>
      <p>
        That is <em>expectation–maximisation</em>, or EM. The <em>E-step</em> updates the groups, and the{" "}
        <em>M-step</em> the matrix. A <em>score</em> says how well the two explain the links, and higher is better. This
        network has four communities. Step through its fit.
      </p>
      {answer ? (
        <Stepper
          graph={answer.drawn.graph}
          run={answer.runs[start.value - 1]!}
          start={start.value}
          onRestart={restart}
        />
      ) : (
        <div class="awaited" />
      )}
      <Formula
        title="The two steps, and the score"
        tex={[
          String.raw`\text{E:}\quad \tau_{ik} \propto \alpha_k \prod_{j \ne i} \prod_l \left[ B_{kl}^{Y_{ij}} (1 - B_{kl})^{1 - Y_{ij}} \right]^{\tau_{jl}}`,
          String.raw`\text{M:}\quad B_{kl} = \frac{\sum_{i \ne j} \tau_{ik}\,\tau_{jl}\,Y_{ij}}{\sum_{i \ne j} \tau_{ik}\,\tau_{jl}}, \quad \alpha_k = \frac{1}{N} \sum_i \tau_{ik}`,
          String.raw`\text{score} = \mathbb{E}_\tau[\ln\,P(Y, z)] + H(\tau) \le \ln\,P(Y)`,
        ]}
      >
        <p>
          τ is an actor’s pie, and H is entropy. Treating the pies as independent makes this <em>variational</em> EM,
          and the score is its evidence lower bound.
        </p>
      </Formula>

      <h2>Getting stuck</h2>
      <p>
        No step lowers the score, so EM is a walker in fog who only goes uphill. It stops on a peak. But look where
        start 1 ends: two of the communities are muddled together, and neither step can part them. That is a{" "}
        <em>local optimum</em>.
      </p>
      <Predict
        question={`Run EM on the same network from ${STARTS.length} different guesses. How many reach the highest peak?`}
        answers={[
          { text: "Nearly all: start 1 was unlucky", feedback: "Even this small, clear network has many low peaks." },
          { text: "Fewer than half", right: true, feedback: "Even this small, clear network has many low peaks." },
          { text: "None", feedback: "Most get stuck, but a lucky guess does lead to the top." },
        ]}
      >
        {answer && <Restarts graph={answer.drawn.graph} runs={answer.runs} />}
      </Predict>

      <h2>How many groups?</h2>
      <p>
        So far we have told the fit the number of groups, K. The score cannot choose it, since one more group can always
        fit a little more of the noise. So we charge a price for every number that the model has to estimate. The score
        less that price is the <em>BIC</em>, the Bayesian information criterion. Here is a new network, fitted with each
        K in turn.
      </p>
      <HowMany />
      <Formula
        title="The price"
        tex={[
          String.raw`\text{BIC} = \text{score} - \text{price}`,
          String.raw`\text{price} = \frac{K(K+1)}{4}\,\ln\,\frac{N(N-1)}{2} + \frac{K-1}{2}\,\ln\,N`,
        ]}
      >
        <p>Each chance in the block matrix is learned from pairs, and each group’s share from the N actors.</p>
      </Formula>
    </>
  );
}
