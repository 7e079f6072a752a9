import { answer } from "../../state/opening";
import { asking } from "../../state/store";
import type { Input } from "../../state/store";
import type { Question, ReadOptions } from "../../wasm/blocktide";

interface Wording {
  ask: string;
  why: string;
  answers: { label: string; example: string; options: ReadOptions }[];
}

function wording(question: Question): Wording {
  switch (question.about) {
    case "direction":
      return {
        ask: "Does the order of the two names matter?",
        why: "Hardly any pair occurs both ways round, so the table can be read in two ways.",
        answers: [
          {
            label: "No, they are contacts",
            example: "like a meeting of two people",
            options: { direction: "undirected" },
          },
          {
            label: "Yes, from the first to the second",
            example: "like a citation",
            options: { direction: "directed" },
          },
        ],
      };
    case "date_order":
      return {
        ask: "Which comes first, the day or the month?",
        why: question.against
          ? `“${question.example}” on line ${question.against} has them the other way round from earlier dates. Rows that do not fit your answer are skipped and listed.`
          : `Dates such as “${question.example}” can be read in two ways, and none in the table settles it.`,
        answers: [
          { label: "The day", example: "3/4 is the third of April", options: { date_order: "dmy" } },
          { label: "The month", example: "3/4 is March the fourth", options: { date_order: "mdy" } },
        ],
      };
    case "column":
      return {
        ask: `What are the numbers in “${question.column}”?`,
        why: `They begin ${question.examples.join(", ")}, and the table has no header to say what they mean.`,
        answers: [
          { label: "When it happened", example: "like a day or a wave", options: { time: question.column } },
          { label: "How many times", example: "like a number of calls", options: { time: "", count: question.column } },
          { label: "Something else", example: "like a rating, which is left out", options: { time: "", count: "" } },
        ],
      };
  }
}

export function QuestionCard({ question, input }: { question: Question; input: Input }) {
  const { ask, why, answers } = wording(question);
  return (
    <section class="question">
      <p class="note">{input.name}</p>
      <h1>{ask}</h1>
      <p>{why}</p>
      <div class="gallery">
        {answers.map(({ label, example, options }) => (
          <button key={label} onClick={() => answer(options)}>
            <strong>{label}</strong>
            <span>{example}</span>
          </button>
        ))}
      </div>
      <button class="quiet" onClick={() => (asking.value = undefined)}>
        Cancel
      </button>
    </section>
  );
}
