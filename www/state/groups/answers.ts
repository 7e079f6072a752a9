// Questions to the worker about the triclustering on show.
import type { Remote } from "comlink";
import type { Core } from "../../engine/worker";
import type { Slice } from "../../wasm/blocktide";
import { askCore } from "../engine";
import { useLatest } from "../latest";
import { groupsFrame, shown } from "./shown";

type Ask<Question, Answer> = (
  core: Remote<Core>,
  run: number,
  view: number,
  question: Question,
) => Promise<Answer | undefined>;

/** The last answer about the model on show, with the question that it is for. */
function useAnswer<Question, Answer>(question: Question | undefined, ask: Ask<Question, Answer>) {
  const [model, frame] = [shown.value, groupsFrame.value];
  const asked = model && question !== undefined ? ([model.run, model.view, question] as const) : undefined;
  const { answer: last } = useLatest(asked, async (about) => {
    const answer = await askCore((core) => ask(core, ...about));
    return answer && { frame, question: about[2], answer };
  });
  return last?.frame === frame ? last : undefined;
}

export const useInformation = (slice: Slice | undefined) =>
  useAnswer(slice, (core, ...asked) => core.information(...asked));

type Comparison = [before: number | undefined, after: number];

export const useChanges = (comparisons: Comparison[] | undefined) =>
  useAnswer(comparisons, (core, ...asked) => core.changes(...asked));
