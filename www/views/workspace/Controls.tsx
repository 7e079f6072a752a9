import { saveResult } from "../../state/exports";
import { fit, steer } from "../../state/fitting";
import { keepSearching } from "../../state/runs";
import { ended, isUnderWay, lens, loading, openRun } from "../../state/store";

/** Pause, step, stop, replay and keep searching. */
export function Controls() {
  const phase = loading.value ? undefined : openRun.value?.phase;
  const underWay = !loading.value && isUnderWay(openRun.value);
  return (
    <div class="controls" role="group" aria-label="The fit">
      <button disabled={!underWay} aria-keyshortcuts="P" onClick={() => steer(phase === "paused" ? "play" : "pause")}>
        {phase === "paused" ? "Play" : "Pause"}
      </button>
      <button disabled={!underWay} aria-keyshortcuts="S" title="Do one more round" onClick={() => steer("step")}>
        Step
      </button>
      <button disabled={!underWay} title="Keep the best result so far" onClick={() => steer("stop")}>
        Stop
      </button>
      <button
        disabled={!phase}
        aria-keyshortcuts="R"
        title="Go back to the first picture, and step or play from there"
        onClick={() => fit({ paused: true })}
      >
        Replay
      </button>
      {lens.value === "groups" && (
        <button
          disabled={!phase || ended.groups.value === undefined}
          title="Look for a better model, starting from this one"
          onClick={keepSearching}
        >
          Keep searching
        </button>
      )}
    </div>
  );
}

export function DownloadButton() {
  const run = openRun.value;
  const ready = !loading.value && run?.frame && run.phase !== "failed";
  return (
    <button class="primary" disabled={!ready} onClick={() => void saveResult()}>
      Download JSON
    </button>
  );
}
