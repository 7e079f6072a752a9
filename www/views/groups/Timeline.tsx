import { useEffect, useMemo, useState } from "preact/hooks";
import { Figure } from "../../figure/Figure";
import { periodNames } from "../../state/groups/periods";
import { groupsFrame, interval } from "../../state/groups/shown";
import { choosePeriod } from "../../state/groups/view";
import type { Data } from "../../state/store";
import { counted } from "../../words/numbers";
import { circle } from "../../words/times";
import { clockFace, line } from "./volume";

/** The events over time. It is also how a period is chosen. */
export function Timeline({ data }: { data: Data }) {
  const [frame, names, period] = [groupsFrame.value!, periodNames.value, interval.value];
  const round = circle(data.summary.clock) !== undefined;
  const chart = useMemo(() => (round ? clockFace : line)(data, frame, names), [data, frame, names, period]);
  const [playing, setPlaying] = useState(false);
  const count = names.length;
  const move = (by: number) => choosePeriod(((interval.peek() ?? (by > 0 ? -1 : 0)) + by + count) % count);

  useEffect(() => {
    if (!playing) return undefined;
    move(1);
    const timer = setInterval(() => move(1), Math.max(500, Math.min(1600, 12_000 / count)));
    return () => clearInterval(timer);
  }, [playing, count]);

  const single = count === 1;
  return (
    <Figure
      name="timeline"
      title="Events over time"
      note={
        <span aria-live={playing ? "off" : "polite"}>
          {period !== undefined
            ? `Period ${period + 1} of ${count}: ${names[period]}, ${counted(frame.volumes[period]!, "event")}`
            : single
              ? "No turning point."
              : `${count} periods. Choose one to see its own pattern.`}
        </span>
      }
      height={round ? "max(11rem, 20vh)" : "max(5.5rem, 11vh)"}
      chart={chart}
      table={() => ({ columns: ["Period", "Events"], rows: names.map((name, at) => [name, frame.volumes[at]!]) })}
    >
      {!single && (
        <div class="controls player" role="group" aria-label="Periods">
          <button aria-pressed={period === undefined} onClick={() => (setPlaying(false), choosePeriod(undefined))}>
            All time
          </button>
          <button aria-label="Previous period" onClick={() => move(-1)}>
            ←
          </button>
          <button aria-label="Next period" aria-keyshortcuts="S" onClick={() => move(1)}>
            →
          </button>
          <button aria-pressed={playing} aria-keyshortcuts="P" onClick={() => setPlaying(!playing)}>
            {playing ? "■ Hold" : "▶ Play"}
          </button>
        </div>
      )}
    </Figure>
  );
}
