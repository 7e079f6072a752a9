import { useEffect, useState } from "preact/hooks";

interface Props {
  /** It goes up by one at each step, and comes round from `last` to `first`. */
  setting: { value: number };
  first: number;
  last: number;
}

const BEAT_MS = 900;

export function Player({ setting, first, last }: Props) {
  const [playing, setPlaying] = useState(false);
  const step = () => (setting.value = setting.value < last ? setting.value + 1 : first);
  useEffect(() => {
    if (!playing) return undefined;
    const timer = setInterval(() => step() === last && setPlaying(false), BEAT_MS);
    return () => clearInterval(timer);
  }, [playing]);
  return (
    <div class="controls playback">
      <button class="primary" aria-keyshortcuts="P" onClick={() => setPlaying(!playing && step() !== last)}>
        {playing ? "Pause" : "Play"}
      </button>
      <button aria-keyshortcuts="S" onClick={() => (setPlaying(false), step())}>
        Step
      </button>
    </div>
  );
}
