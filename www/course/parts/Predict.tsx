import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { lessonSetting } from "../settings";

interface Props {
  question: string;
  /** Each with what is said to someone who chose it. */
  answers: { text: string; right?: boolean; feedback: string }[];
  /** What runs once an answer has been chosen. */
  children: ComponentChildren;
}

/** A short name for a question, under which a link holds its answer. */
const nameOf = (question: string) =>
  `p${[...question].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 1_679_609, 0).toString(36)}`;

export function Predict({ question, answers, children }: Props) {
  const choice = useMemo(() => lessonSetting<number>(nameOf(question), -1), [question]);
  const chosen = answers[choice.value];
  return (
    <>
      <fieldset class="predict">
        <legend>Predict</legend>
        <p>{question}</p>
        <div class="answers">
          {answers.map((answer, at) => (
            <button key={answer.text} aria-pressed={answer === chosen} onClick={() => (choice.value = at)}>
              {answer.text}
            </button>
          ))}
        </div>
        <p class="feedback" aria-live="polite">
          {chosen && <strong>{chosen.right ? "Yes. " : "Not quite. "}</strong>}
          {chosen?.feedback}
        </p>
      </fieldset>
      {chosen && children}
    </>
  );
}
