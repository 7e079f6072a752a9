// Runs the benchmark's suites. Each prints its tables as Markdown, and leaves its full figures in benches/results.
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/run.mjs";
import { launch, scratch, serveSite } from "../tests/browser/harness.mjs";
import { readOptions } from "./options.mjs";
import { accuracy } from "./suites/accuracy.mjs";
import { features } from "./suites/features.mjs";
import { frames } from "./suites/frames.mjs";
import { groups } from "./suites/groups.mjs";
import { reading } from "./suites/reading.mjs";
import { roles } from "./suites/roles.mjs";
import { scale } from "./suites/scale.mjs";
import { wasm } from "./suites/wasm.mjs";

/** A suite takes `{ options, scratchDirectory, openPage }`, and returns `{ markdown, figures }`. */
const SUITES = { accuracy, groups, scale, roles, reading, frames, features, wasm };

const options = readOptions(Object.keys(SUITES));
const results = join(root, "benches", "results");
const machine = `${cpus()[0]?.model}, ${cpus().length} cores`;
mkdirSync(results, { recursive: true });

const [site, browser, scratchDirectory] = [await serveSite(), await launch("chromium"), scratch()];
try {
  console.log(`Machine: ${machine}`);
  for (const name of options.only) {
    const { markdown, figures } = await SUITES[name]({
      options,
      scratchDirectory,
      openPage: (query = "") => browser.open(site.url + query),
    });
    console.log(`\n## ${name}\n\n${markdown}`);
    writeFileSync(join(results, `${name}.json`), JSON.stringify({ machine, figures }));
  }
} finally {
  await browser.close();
  site.close();
  scratchDirectory.remove();
}
