// Mixed membership: beside R's lda package, and alone at sizes that lda cannot reach.
import { readFileSync, rmSync } from "node:fs";
import { simulated, tablesIn } from "../inputs.mjs";
import { runRoles } from "../measure/roles.mjs";
import { ldaRunner, SWEEPS } from "../peers/lda.mjs";
import { megabytes, seconds, table, times, whole } from "../table.mjs";

const ROLES = 5;
const MOST_SNAPSHOTS = 50;
/** Small enough for lda to end within seconds. */
const SIMULATED = { name: "simulated-drifting", args: "drifting --actors 60 --steps 4 --roles 5 --persistence 0.9" };

const LARGE_ROLES = 8;
const LARGE_SHAPE = `--steps 12 --roles ${LARGE_ROLES} --degree 10 --persistence 0.9`;
const LARGE = { "actors-1500": 1500, "actors-15000": 15_000 };

const rows = (path) => readFileSync(path, "utf8").trimEnd().split(/\r?\n/).slice(1);

/** Only then do both programs take each time as one snapshot. */
function hasWaves({ path }) {
  const waves = new Set(rows(path).map((row) => row.slice(row.lastIndexOf(",") + 1)));
  return waves.size <= MOST_SNAPSHOTS && [...waves].every((time) => /^-?\d+$/.test(time));
}

const INPUT = { file: (row) => row.name, actors: (row) => whole(row.actors), snapshots: (row) => row.snapshots };
const ENDS = {
  "browser ends": (row) => seconds(row.browser.seconds),
  "native ends": (row) => seconds(row.native.seconds),
};
const LDA = {
  "lda ends": (row) => seconds(row.lda?.seconds),
  "lda / browser": (row) => times(row.lda?.seconds / row.browser.seconds),
};
const MEMORY = {
  "wasm memory": (row) => megabytes(row.browser.peakBytes),
  "native memory": (row) => megabytes(row.native.peakBytes),
};

async function besideLda(bench) {
  const { options, scratchDirectory } = bench;
  const { name, args } = SIMULATED;
  const drawn = options.simulated && options.wants(name) ? [simulated(name, args, scratchDirectory)] : [];
  const runLda = ldaRunner(options, ROLES);
  const figures = [];
  for (const input of [...drawn, ...tablesIn(options, scratchDirectory)].filter(hasWaves)) {
    const lda = runLda(input);
    for (const seed of options.seeds) figures.push({ ...(await runRoles(bench, input, ROLES, seed)), lda });
  }
  return figures;
}

async function atScale(bench) {
  const { options, scratchDirectory } = bench;
  const figures = [];
  for (const [name, all] of Object.entries(LARGE).filter(([each]) => options.wants(each))) {
    const actors = Math.max(2 * LARGE_ROLES, Math.ceil(all / options.shrink));
    const input = simulated(name, `drifting --actors ${actors} ${LARGE_SHAPE}`, scratchDirectory);
    figures.push({ links: rows(input.path).length, ...(await runRoles(bench, input, LARGE_ROLES, options.seeds[0])) });
    rmSync(input.path);
  }
  return figures;
}

export async function roles(bench) {
  const [beside, large] = [await besideLda(bench), await atScale(bench)];
  const markdown = [];
  if (beside.length > 0) {
    const hasPeer = beside.some((row) => row.lda);
    const peer = hasPeer ? ` lda's is that of its sampler alone, for ${whole(SWEEPS)} sweeps of each snapshot.` : "";
    markdown.push(
      `${ROLES} roles. Blocktide's time includes reading.${peer}`,
      table(beside, { ...INPUT, seed: (row) => row.seed, ...ENDS, ...(hasPeer && LDA), ...MEMORY }),
    );
  }
  if (large.length > 0) {
    markdown.push(
      `${LARGE_ROLES} roles in sparse simulated networks:`,
      table(large, { ...INPUT, links: (row) => whole(row.links), ...ENDS, ...MEMORY }),
    );
  }
  return { figures: { beside, large }, markdown: markdown.join("\n\n") };
}
