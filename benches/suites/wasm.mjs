// The core alone in the browser, through the API and with nothing to draw, beside the command line.
import { join } from "node:path";
import { root } from "../../scripts/run.mjs";
import { simulated, tablesIn } from "../inputs.mjs";
import { runNatively } from "../measure/native.mjs";
import { seconds, table, times } from "../table.mjs";

const RUNS = 3;
const ROLES = 5;
const DRAWN = {
  "planted-1m": ["groups", "planted --seed 52 --events 1000000 --nodes 3000 --groups 40 --hubs 0.5"],
  "drifting-150": ["roles", `drifting --seed 52 --actors 150 --steps 12 --roles ${ROLES}`],
  "drifting-3000": ["roles", `drifting --seed 52 --actors 3000 --steps 12 --roles ${ROLES} --degree 12`],
};

/** Runs in the page. */
async function readAndFit([lens, roles]) {
  const { read, fitGroups, fitRoles, simulate } = await import("./lib/blocktide.js");
  // That fetches the core, which is not on the clock.
  await simulate({ model: "planted", events: 100 });
  const bytes = await (await fetch("table.csv")).arrayBuffer();
  const began = performance.now();
  const events = await read(bytes, { direction: "directed" });
  await (lens === "groups" ? fitGroups(events, { criterion: "modl" }) : fitRoles(events, { roles })).result;
  events.free();
  return (performance.now() - began) / 1000;
}

async function compare({ openPage }, { name, path }, lens) {
  console.error(`${name}, ${lens}…`);
  // Any address of the site that is not the page itself.
  const { page } = await openPage("gallery.json");
  await page.route("**/table.csv", (route) => route.fulfill({ path }));
  await page.route("**/lib/*", (route) =>
    route.fulfill({
      path: join(
        root,
        route
          .request()
          .url()
          .match(/lib\/[^/]+$/)[0],
      ),
    }),
  );
  const first = await page.evaluate(readAndFit, [lens, ROLES]);
  const [browser, native] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const command = lens === "groups" ? ["tricluster", "--criterion", "modl"] : ["roles", "--roles", ROLES];
    browser.push(await page.evaluate(readAndFit, [lens, ROLES]));
    native.push(runNatively([...command, path, "--directed"]).seconds);
  }
  await page.close();
  return { name, lens, first, browser: Math.min(...browser), native: Math.min(...native) };
}

export async function wasm(bench) {
  const figures = [];
  for (const input of tablesIn(bench.options, bench.scratchDirectory))
    figures.push(await compare(bench, input, "groups"));
  for (const [name, [lens, drawn]] of Object.entries(DRAWN)) {
    if (bench.options.wants(name))
      figures.push(await compare(bench, { ...simulated(lens, drawn, bench.scratchDirectory), name }, lens));
  }
  const markdown = table(figures, {
    file: (row) => row.name,
    model: (row) => row.lens,
    native: (row) => seconds(row.native),
    browser: (row) => seconds(row.browser),
    ratio: (row) => times(row.browser / row.native),
    "first run": (row) => seconds(row.first),
    "its ratio": (row) => times(row.first / row.native),
  });
  return { figures, markdown };
}
