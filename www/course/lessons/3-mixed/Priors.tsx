import { useCallback } from "preact/hooks";
import { palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import type { Chart } from "../../../figure/scene";
import { useLatest } from "../../../state/latest";
import type { MixPrior } from "../../../wasm/blocktide";
import { whole } from "../../../words/numbers";
import { ask } from "../../lab/ask";
import { Dial } from "../../parts/Dial";
import { ranged } from "../../settings";
import { CLUBS } from "./Newcomer";
import { triangle } from "./triangle";

const PUPILS = 1000;

const alphas = CLUBS.map((club) => ranged(`alpha${club}`, 1, 0.1, 5, 0.1));
const [spread, correlation] = [ranged("spread", 1.5, 0.2, 4, 0.1), ranged("correlation", 0.9, -0.95, 0.95, 0.05)];

const signed = (value: number) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

function Crowd({ title, prior }: { title: string; prior: MixPrior }) {
  const { answer: crowd } = useLatest(prior, (question) => ask((core) => core.drawCrowd(question, PUPILS, 1)));
  const mixes = crowd?.mixes ?? [];
  const chart: Chart = useCallback(
    (room) => {
      const [{ place, draw }, fill] = [triangle(room, CLUBS), palette.value.ink];
      return {
        draw(pen) {
          draw(pen);
          for (const mix of mixes) pen.circle(...place(mix), 0.12 * room.em, { fill, opacity: 0.4 });
        },
      };
    },
    [crowd],
  );
  return (
    <Figure
      name={`prior-${prior.prior}`}
      title={title}
      note={`Among ${whole(PUPILS)} pupils, choir and theatre correlate at  ${crowd ? signed(crowd.correlation) : "…"}.`}
      chart={chart}
      table={() => ({ columns: CLUBS, rows: mixes })}
      height="min(20rem, 80vw)"
    />
  );
}

/** A school drawn from each prior. */
export function Priors() {
  const concentrations = alphas.map(({ setting }) => setting.value) as [number, number, number];
  return (
    <div class="pair">
      <div class="stack">
        <Crowd title="Dirichlet" prior={{ prior: "dirichlet", concentrations }} />
        {alphas.map((alpha, role) => (
          <Dial key={role} label={`α for ${CLUBS[role]!.toLowerCase()}`} {...alpha} format={(α) => α.toFixed(1)} />
        ))}
      </div>
      <div class="stack">
        <Crowd
          title="Logistic normal"
          prior={{ prior: "normal", spread: spread.setting.value, correlation: correlation.setting.value }}
        />
        <Dial label="Spread of the scores" {...spread} format={(value) => value.toFixed(1)} />
        <Dial label="Correlation of the choir and theatre scores" {...correlation} format={signed} />
      </div>
    </div>
  );
}
