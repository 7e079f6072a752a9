// Gives the two models' fits one shape, so that one loop can run either.
import type { Progress } from "../wasm/blocktide";

export interface Fit<Frame> {
  /** Does one short piece of work. Returns false once the fit has ended. */
  step(): boolean;
  /** If all the work that is left is being done elsewhere, a promise of the moment when a step is of use again. */
  waiting(): Promise<void> | undefined;
  /** Says that no more steps will come. */
  end(): void;
  progress(): Progress;
  /** A quick picture of the fit under way, if there is one yet. */
  sketch(): Frame | undefined;
  /** The picture of the best result so far, which is the one that `json` describes. */
  result(): Frame | undefined;
  json(): string | undefined;
  free(): void;
}
