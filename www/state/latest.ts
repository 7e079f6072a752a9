// Questions are asked one at a time, and then only the latest, so that a dragged slider builds up no queue.
import { computed, effect, signal, untracked } from "@preact/signals";
import type { ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export function askLatest<Question>(
  question: ReadonlySignal<Question | undefined>,
  ask: (question: Question) => Promise<void>,
) {
  let underWay = false;
  async function catchUp() {
    const asked = question.peek();
    if (underWay || asked === undefined) return;
    underWay = true;
    await ask(asked);
    underWay = false;
    if (asked !== question.peek()) await catchUp();
  }
  effect(() => void (question.value && untracked(catchUp)));
}

/** The answer to the current question, once it has come. It is asked only while something reads the answer. */
export function answerTo<Question, Answer>(
  question: ReadonlySignal<Question | undefined>,
  ask: (question: Question) => Promise<Answer | undefined>,
): ReadonlySignal<Answer | undefined> {
  const read = signal(false);
  const last = signal<{ asked: Question; answer: Answer | undefined } | undefined>(undefined, {
    watched: () => queueMicrotask(() => (read.value = true)),
    unwatched: () => queueMicrotask(() => (read.value = false)),
  });
  const wanted = computed(() => (read.value ? question.value : undefined));
  askLatest(wanted, async (asked) => {
    if (asked !== last.peek()?.asked) last.value = { asked, answer: await ask(asked) };
  });
  return computed(() => (last.value?.asked === question.value ? last.value?.answer : undefined));
}

/** For a component: the last answer, and whether it is the one to `question`, which is compared as JSON. */
export function useLatest<Question, Answer>(
  question: Question | undefined,
  ask: (question: Question) => Promise<Answer | undefined>,
) {
  const key = JSON.stringify(question);
  const [last, setLast] = useState<{ key: string; answer: Answer | undefined }>();
  const underWay = useRef(false);
  useLayoutEffect(() => {
    if (question === undefined || underWay.current || last?.key === key) return;
    underWay.current = true;
    void ask(question).then((answer) => ((underWay.current = false), setLast({ key, answer })));
  }, [key, last]);
  return { answer: question === undefined ? undefined : last?.answer, current: last?.key === key };
}
