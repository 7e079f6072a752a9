import type { Question, Sample } from "./types.js";

/** The input or an option, not the program, is at fault. The message names the cause and the cure. */
export class Refusal extends Error {
  override name = "Refusal";
  /** What the page would ask. An option of `read` answers it. */
  readonly question: Question | undefined;
  /** The columns and first rows of a table in which no row was usable. */
  readonly sample: Sample | undefined;

  constructor(message: string, { question, sample }: { question?: Question; sample?: Sample } = {}) {
    super(message);
    this.question = question;
    this.sample = sample;
  }
}
