// Times the release build of the command line.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { ask, root } from "../../scripts/run.mjs";

export const PROGRAM = join(root, "target", "release", "blocktide");

// Node cannot tell a child's peak memory. Without GNU time, that figure is left out.
const TIME = ["time", "gtime"].find((program) => ask(program, ["--version"])?.includes("GNU"));

/** The whole process is on the clock: starting, reading, fitting and writing. */
export function runNatively(args) {
  const [program, ...rest] = [...(TIME ? [TIME, "--format=%M"] : []), PROGRAM, ...args.map(String)];
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, rest, { encoding: "utf8", maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`blocktide ${args.join(" ")} failed: ${stderr}`);
  return { seconds, peakBytes: TIME && 1024 * Number(stderr.trim().split("\n").at(-1)), json: stdout };
}

/** The shape, cost and gain of any program's result, by one criterion for all. */
export function score(result, events) {
  return JSON.parse(execFileSync(PROGRAM, ["score", result, events, "--directed"], { encoding: "utf8" }));
}
