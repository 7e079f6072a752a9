// The Gibbs sampler of R's lda package, which fits each snapshot alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ask, root, run } from "../../scripts/run.mjs";
import { cachedRun } from "./cached.mjs";

export const SWEEPS = 1000;

function hasLda(rscript) {
  if (ask(rscript, ["-e", "library(lda); library(jsonlite)"]) !== undefined) return true;
  console.error(
    `${rscript} is missing, or lacks the packages lda and jsonlite, so only cached runs of lda are compared.\n` +
      `Install R, run install.packages(c("lda", "jsonlite")) in it, and put Rscript on the path or name it with --rscript.`,
  );
  return false;
}

/** A function from an input to lda's run on it, which is undefined if that is not cached and no new one can be made. */
export function ldaRunner({ rscript, cachedPeers }, roles) {
  const canRun = !cachedPeers && hasLda(rscript);
  return ({ name, path }) => {
    function write(result) {
      console.error(`${name}, lda…`);
      run(rscript, [join(root, "benches", "peers", "run_lda.R"), path, String(roles), String(SWEEPS), result]);
    }
    const result = cachedRun(`lda-${roles}-${SWEEPS}`, path, canRun ? write : undefined);
    return result && JSON.parse(readFileSync(result, "utf8"));
  };
}
