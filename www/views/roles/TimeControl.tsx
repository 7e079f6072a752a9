import { useEffect, useState } from "preact/hooks";
import { oneSnapshot, showSnapshot, snapshot } from "../../state/roles/view";

/** Playing takes about this long, unless its steps would be too quick or too slow to follow. */
const PLAY_MS = 12_000;
const STEP_MS = [120, 900] as const;
const CALM_STEP_MS = 1500;

/** Moves the time cursor over the snapshots. With `whole`, the view can also show all time. */
export function TimeControl({ times, whole = false }: { times: string[]; whole?: boolean }) {
  const [playing, setPlaying] = useState(false);
  const [at, last] = [snapshot.value, times.length - 1];
  useEffect(() => {
    if (!playing) return undefined;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const pace = calm ? CALM_STEP_MS : Math.min(STEP_MS[1], Math.max(STEP_MS[0], PLAY_MS / times.length));
    const timer = setInterval(() => {
      const next = Math.min(last, (snapshot.value ?? 0) + 1);
      showSnapshot(next);
      if (next === last) setPlaying(false);
    }, pace);
    return () => clearInterval(timer);
  }, [playing, last]);
  if (last === 0) return null;
  function play() {
    if (!playing && (at ?? last) === last) showSnapshot(0);
    setPlaying(!playing);
  }
  function move(to: number | undefined) {
    setPlaying(false);
    showSnapshot(to);
  }
  const shown = whole ? at : oneSnapshot.value;
  const name = shown === undefined ? "All time" : times[shown];
  return (
    <div class="time-control">
      <button aria-keyshortcuts="P" aria-label={playing ? "Pause the snapshots" : "Play the snapshots"} onClick={play}>
        {playing ? "❚❚" : "▶\ufe0e"}
      </button>
      <input
        type="range"
        aria-label="Snapshot"
        aria-valuetext={name}
        max={last}
        value={shown ?? 0}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
      />
      <strong>{name}</strong>
      {whole && (
        <button disabled={at === undefined} onClick={() => move(undefined)}>
          All time
        </button>
      )}
    </div>
  );
}
