// The course's own worker, with the real core, so that its figures leave the user's data and fits alone.
import { expose } from "comlink";
import { snapshots, twoChanges } from "../lessons/5-time/experiments";
import { contest, price, scaling } from "../lessons/6-triclustering/experiments";
import { flights } from "../lessons/7-enough/flights";
import { graphs } from "./graphs";
import { plantedTrial, rolesTrial, runBurstyTrial } from "./trials";
import { startCore } from "../../engine/core";
import type { CoreParts } from "../../engine/protocol";
import { simulate } from "../../wasm/blocktide";

const lab = {
  async start(core: CoreParts) {
    await startCore(core);
  },
  ...graphs,
  files: simulate,
  plantedTrial,
  runBurstyTrial,
  rolesTrial,
  snapshots,
  twoChanges,
  scaling,
  contest,
  price,
  flights,
};

export type Lab = typeof lab;
expose(lab);
