import type { ComponentChildren } from "preact";

interface Props {
  task: ComponentChildren;
  solved: boolean;
  /** About the present attempt. */
  feedback: ComponentChildren;
  children?: ComponentChildren;
}

export function Exercise({ task, solved, feedback, children }: Props) {
  return (
    <fieldset class={solved ? "exercise solved" : "exercise"}>
      <legend>Exercise</legend>
      <p>{task}</p>
      {children}
      <p class="feedback" aria-live="polite">
        {solved && <strong>Solved. </strong>}
        {feedback}
      </p>
    </fieldset>
  );
}
