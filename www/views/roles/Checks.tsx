import type { ComponentChildren } from "preact";
import { runCheck } from "../../state/fitting";
import { isUnderWay, settings } from "../../state/store";
import type { Check, Run } from "../../state/store";
import type { RolesFrame } from "../../wasm/blocktide";
import { counted, finePercent, rough, signedWhole } from "../../words/numbers";
import { describeRun } from "../../words/sentences";
import { Term } from "../lens/Term";

/** With fewer, the estimate rests on its best run or two. */
const FEW_RUNS = 3;

function Request({ check, run, children }: { check: Check; run: Run<unknown>; children: ComponentChildren }) {
  const underWay = isUnderWay(run);
  if (underWay && settings.value[check]) {
    return (
      <p class="note">
        <progress value={run.progress?.share ?? 0} aria-label="The check" /> {describeRun(run)}
      </p>
    );
  }
  return (
    <button disabled={underWay} onClick={() => runCheck(check)}>
      {children}
    </button>
  );
}

/** Two measures of a fit that take a further one, and so wait to be asked for. */
export function Checks({ frame: { checks, model }, run }: { frame: RolesFrame; run: Run<unknown> }) {
  const { held_out: heldOut, log_likelihood: likelihood } = checks;
  return (
    <div class="checks">
      <figure class="held-out">
        <figcaption>
          <h3>Do the roles predict links?</h3>
          <span class="note">Hides a tenth of the links, fits again, and looks for them.</span>
        </figcaption>
        {!heldOut ? (
          <Request check="held_out" run={run}>
            Test on hidden links
          </Request>
        ) : heldOut.hidden === 0 ? (
          <p>There are too few links to hide any.</p>
        ) : (
          <p>
            <strong>{finePercent(heldOut.auc)}</strong> of the time, a hidden link <Term of="auc">ranks above</Term> a
            pair without one. Guessing gives 50%. {counted(heldOut.hidden, "link")} hidden.
          </p>
        )}
      </figure>
      {model !== "sbm" && model !== "robust" && (
        <figure class="likelihood">
          <figcaption>
            <h3>How likely is the table?</h3>
            <span class="note">For comparing models of the same snapshots. Higher is better.</span>
          </figcaption>
          {likelihood ? (
            <p>
              <strong>
                {signedWhole(likelihood.estimate)} ± {rough(likelihood.error)}
              </strong>{" "}
              is the <Term of="likelihood">log-likelihood</Term>, from {likelihood.runs} runs that are{" "}
              <Term of="runs">worth</Term> {rough(likelihood.effective_runs)}.
              {likelihood.effective_runs < FEW_RUNS && " That is few, so take it as a rough figure."}
            </p>
          ) : (
            <Request check="log_likelihood" run={run}>
              Estimate the log-likelihood
            </Request>
          )}
        </figure>
      )}
    </div>
  );
}
