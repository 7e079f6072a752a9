// A worker of the pool: it reads the files for itself, and works on one start at a time for as long as it is asked to.
import { expose } from "comlink";
import { Dataset } from "../wasm/blocktide";
import { startCore } from "./core";
import type { CoreParts, Source } from "./protocol";
import { Start } from "./start";
import type { Job, Round } from "./start";

const STINT_MS = 50;

let dataset: Dataset;
let start: Start | undefined;

const pooled = {
  async open(parts: CoreParts, { files, options, details }: Source) {
    await startCore(parts);
    dataset = await Dataset.read(files, options, () => {}, details);
  },

  begin(job: Job, index: number) {
    start = new Start(dataset, job, index);
  },

  work() {
    const rounds: Round[] = [];
    for (const until = performance.now() + STINT_MS; performance.now() < until;) {
      if (!start) break;
      const round = start.step();
      if (round) rounds.push(round);
      if (round?.progress.stop) {
        start.search.free();
        start = undefined;
      }
    }
    return rounds;
  },
};

export type Pooled = typeof pooled;
expose(pooled);
