import type { Lens } from "../../engine/protocol";
import { goBackTo, hasOtherSettings } from "../../state/compare/comparison";
import { currentRun, history } from "../../state/compare/history";
import { drawSeed } from "../../state/fitting";
import type { Data } from "../../state/store";
import { runSettings, runShape } from "../../words/comparing";
import { signedWhole } from "../../words/numbers";
import { TwoRuns } from "./TwoRuns";

/** The ended runs on these files, and a comparison of two. */
export function Runs({ lens, data }: { lens: Lens; data: Data }) {
  const all = history[lens].value;
  return (
    <div class="runs">
      <section class="comparison">
        <header>
          <h2>Runs on this table</h2>
          <button onClick={drawSeed}>Run again with a new seed</button>
        </header>
        <ol class="run-list">
          {all.map((past) => (
            <li key={past.number} aria-current={past === currentRun[lens].value}>
              <p>
                <strong>Run {past.number}</strong> {runShape(lens, past)}
              </p>
              <p class="score">
                {lens === "groups" ? "cost" : "score"} {signedWhole(past.score)}
              </p>
              <p class="note">{runSettings(past)}</p>
              {past === currentRun[lens].value && <p class="note score">on show</p>}
              {past !== currentRun[lens].value && hasOtherSettings(past) && (
                <button
                  class="quiet"
                  aria-label={`Go back to the settings of run ${past.number}`}
                  onClick={() => void goBackTo(past)}
                >
                  Go back
                </button>
              )}
            </li>
          ))}
        </ol>
        <p class="note">
          {lens === "groups"
            ? "A lower cost is better, between runs with the same criterion that read the table in the same way."
            : "A higher score is better, between runs of one model on the same snapshots."}
        </p>
      </section>
      <TwoRuns lens={lens} data={data} />
    </div>
  );
}
