// The benchmark's command line.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { fail } from "../scripts/run.mjs";

const usage = (suites) => `usage: npm run bench -- [DIRECTORY] [options]

DIRECTORY           also use its *.csv and *.csv.gz files with the columns source,target,time
--only A,B          the suites to run, of: ${suites.join(", ")}
--files A,B         only the inputs with these names, which have no extension
--no-simulated      leave out the simulated inputs on which other programs are compared
--seeds 1,2,3       the seeds of the comparisons; the large cases take the first
--cached-peers      start no other program, and compare only with runs that are cached
--venv DIRECTORY    a Python environment that has Khiops, in place of the one that is installed on demand
--graph-tool PYTHON a Python that has graph-tool; without it, only cached runs of graph-tool are compared
--rscript PROGRAM   an Rscript that has the packages lda and jsonlite, in place of the one on the path
--shrink N          divide the large cases' events, actors or bytes by N, for a quick check`;

const FLAGS = {
  only: { type: "string" },
  files: { type: "string" },
  "no-simulated": { type: "boolean" },
  seeds: { type: "string", default: "1,2,3" },
  "cached-peers": { type: "boolean" },
  venv: { type: "string" },
  "graph-tool": { type: "string" },
  rscript: { type: "string" },
  shrink: { type: "string", default: "1" },
  help: { type: "boolean" },
};

// npm runs scripts from the project's root, and not from where the user stands.
const typedPath = (path) => path && resolve(process.env.INIT_CWD ?? ".", path);

export function readOptions(suites) {
  const refuse = (reason) => fail(`${reason}\n\n${usage(suites)}`);
  let values, positionals;
  try {
    ({ values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true }));
  } catch (error) {
    refuse(error.message);
  }
  if (values.help) {
    console.log(usage(suites));
    process.exit(0);
  }
  const files = values.files?.split(",");
  const options = {
    inputDirectory: typedPath(positionals[0]),
    only: values.only?.split(",") ?? suites,
    wants: (name) => files?.includes(name) ?? true,
    simulated: !values["no-simulated"],
    seeds: values.seeds.split(",").map(Number),
    cachedPeers: values["cached-peers"] ?? false,
    venv: typedPath(values.venv),
    graphTool: typedPath(values["graph-tool"]),
    rscript: typedPath(values.rscript) ?? "Rscript",
    shrink: Number(values.shrink),
  };
  if (positionals.length > 1) refuse("Give at most one directory.");
  if (options.inputDirectory && !statSync(options.inputDirectory, { throwIfNoEntry: false })?.isDirectory()) {
    refuse(`${options.inputDirectory} is not a directory.`);
  }
  for (const name of options.only) if (!suites.includes(name)) refuse(`There is no suite named ${name}.`);
  if (!options.seeds.every((seed) => Number.isInteger(seed) && seed >= 0)) refuse("Seeds are whole numbers.");
  if (!(options.shrink >= 1)) refuse("--shrink takes a number from 1 up.");
  return options;
}
