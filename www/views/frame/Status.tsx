import { cancelReading } from "../../state/opening";
import { asking, isUnderWay, loading, openRun } from "../../state/store";
import { describeRun } from "../../words/sentences";

function state(showsFit: boolean): { text: string; share?: number } {
  if (loading.value) {
    const { name, bytes, size } = loading.value;
    // Some choices take a second pass over the file.
    return {
      text: `Reading ${name}${bytes > size ? " again" : ""}…`,
      share: size > 0 ? (bytes % (size + 1)) / size : 0,
    };
  }
  if (asking.value) return { text: "Waiting for your answer." };
  const run = openRun.value;
  if (!showsFit || !run) return { text: "" };
  return { text: describeRun(run), share: isUnderWay(run) ? run.progress?.share : undefined };
}

/** The page's one status line, and the thin bar along its top. */
export function Status({ showsFit }: { showsFit: boolean }) {
  const { text, share } = state(showsFit);
  return (
    <>
      <p role="status">{text}</p>
      {loading.value?.cancellable && <button onClick={cancelReading}>Cancel reading</button>}
      {share !== undefined && <div class="progress" style={{ width: `${100 * Math.min(1, share)}%` }} />}
    </>
  );
}
