// graph-tool's nested block model on one core.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../scripts/run.mjs";
import { cachedRun } from "./cached.mjs";

/** Undefined if the run is not cached, and the options name no Python with graph-tool or allow no new run. */
export function runGraphTool({ name, path }, { graphTool, cachedPeers }) {
  function writeResult(result) {
    console.error(`${name}, graph-tool…`);
    run(graphTool, [join(root, "benches", "peers", "run_graph_tool.py"), path, result]);
  }
  const result = cachedRun("graph-tool", path, graphTool && !cachedPeers ? writeResult : undefined);
  return result && JSON.parse(readFileSync(result, "utf8"));
}
