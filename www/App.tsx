import { useState } from "preact/hooks";
import { openAnything } from "./sharing/analysis";
import { differing } from "./sharing/links";
import { embedding, lesson, presenting } from "./state/page";
import { asking, atStart, data, loading, rechoosing } from "./state/store";
import { DropTarget } from "./views/frame/DropTarget";
import { Masthead } from "./views/frame/Masthead";
import { QuestionCard } from "./views/reading/QuestionCard";
import { KeptNote } from "./views/sharing/Kept";
import { Start } from "./views/start/Start";
import { Workspace } from "./views/workspace/Workspace";
import { lazy } from "./widgets/onDemand";

const Course = lazy(async () => (await import("./course/Course")).Course);
const Rechoosing = lazy(async () => (await import("./views/reading/Rechoosing")).Rechoosing);
const Share = lazy(async () => (await import("./views/sharing/Share")).Share);

function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
  openAnything([...(input.files ?? [])]);
  // Otherwise, choosing the same file again would not count as a change.
  input.value = "";
}

function Page() {
  if (asking.value) return <QuestionCard {...asking.value} />;
  if (lesson.value) return <Course id={lesson.value} />;
  if (!data.value || atStart.value) return embedding.value ? null : <Start />;
  return (
    <>
      {differing.value && (
        <p class="problem differing">
          This is not quite the result that the link was made from: this version of Blocktide, or this copy of the data,
          gives another. Names have followed their members.
        </p>
      )}
      <Workspace data={data.value} />
      <KeptNote />
    </>
  );
}

export function App() {
  const [sharing, setSharing] = useState(false);
  const showsFit = data.value !== undefined && !atStart.value && !asking.value && !lesson.value;
  const inside = showsFit || lesson.value !== undefined;
  function leave() {
    [atStart.value, lesson.value] = [inside && data.value !== undefined, undefined];
  }
  return (
    <>
      <Masthead showsFit={showsFit}>
        {(inside || data.value) && !asking.value && (
          <button class="quiet" onClick={leave}>
            {inside ? "Examples" : "Back to the results"}
          </button>
        )}
        {inside && (
          <>
            <button
              class="quiet present"
              aria-pressed={presenting.value}
              title="Large type. P plays and pauses, S steps, R replays, and Esc leaves."
              onClick={() => (presenting.value = !presenting.value)}
            >
              {presenting.value ? "Stop presenting" : "Present"}
            </button>
            <button disabled={loading.value !== undefined} onClick={() => setSharing(true)}>
              Share
            </button>
          </>
        )}
        <label class="button">
          Open a file
          <input id="file" class="unseen" type="file" multiple onChange={choose} />
        </label>
      </Masthead>
      <main aria-busy={loading.value !== undefined}>
        {rechoosing.value && <Rechoosing {...rechoosing.value} />}
        <Page />
      </main>
      {sharing && inside && <Share onClose={() => setSharing(false)} />}
      {!embedding.value && <DropTarget onFiles={openAnything} />}
    </>
  );
}
