// Every feature through each interface, at a small size, a usual one, and ten times that.
import { readFileSync, rmSync } from "node:fs";
import { simulated } from "../inputs.mjs";
import { runInApi } from "../measure/api.mjs";
import { readInBrowser, runInBrowser } from "../measure/browser.mjs";
import { runNatively } from "../measure/native.mjs";
import { stopwatch } from "../measure/settling.mjs";
import { seconds, table, whole } from "../table.mjs";

const SIZES = {
  small: { events: 2000, nodes: 60, groups: 4, actors: 80 },
  usual: { events: 300_000, nodes: 1200, groups: 30, actors: 700 },
  tenfold: { events: 3_000_000, nodes: 12_000, groups: 95, actors: 7000 },
};
const [ROLES, SNAPSHOTS] = [4, 10];

/** Seconds from the click until the browser has the file, and the file's path. */
async function download({ page }, press) {
  const saving = page.waitForEvent("download");
  await press();
  const began = performance.now();
  const path = await (await saving).path();
  return { path, seconds: (performance.now() - began) / 1000 };
}

/** What there is to do with a lens's result on the page. */
async function explore({ openPage, scratchDirectory }, path, lens, note) {
  const app = await openPage(`?view=${lens}&roles=${ROLES}`);
  const { page } = app;
  await app.choose(path);
  await app.done();
  const time = await stopwatch(app);
  await time(() => {});
  for (const view of (await page.locator(".view-bar nav button").all()).reverse()) {
    note(`view: ${await view.textContent()}`, await time(() => view.click()));
  }
  if (lens === "groups") {
    const slider = page.getByRole("slider", { name: "Detail" });
    note("hierarchy", await time(async () => slider.fill(String((await slider.inputValue()) >> 1))));
  }
  for (const format of ["CSV", "GEXF"]) {
    await app.press("Export");
    const entry = page.locator(".export button", { hasText: format }).first();
    note(`export ${format}`, (await download(app, () => entry.click())).seconds);
  }
  note("export JSON", (await download(app, () => app.press("Download JSON"))).seconds);

  await app.press("Share");
  await page.getByLabel("Include the events").check();
  note("save as a web page", (await download(app, () => app.press("Save as a web page"))).seconds);
  const saved = await download(app, () => app.press("Save the analysis"));
  note("save the analysis", saved.seconds);

  const again = await openPage();
  const archive = scratchDirectory.write("saved.blocktide", readFileSync(saved.path));
  await again.page.waitForTimeout(1000);
  const began = performance.now();
  await again.choose(archive);
  await again.done();
  note("open the analysis", (performance.now() - began) / 1000);
  await again.close();

  const packing = page.getByRole("button", { name: "Put my data in a link" });
  if ((await packing.count()) > 0) await time(() => packing.click());
  const link = await page.evaluate(() => document.querySelector(".copyable input")?.value);
  await app.close();
  if (!link) return;
  const linked = await openPage(link.slice(link.indexOf("#")));
  await linked.done();
  note("open a link, with the site", await linked.page.evaluate(() => performance.now() / 1000));
  await linked.close();
}

async function groups(bench, { events, nodes, groups: count }, note) {
  const drawn = `planted --seed 41 --events ${events} --nodes ${nodes} --groups ${count} --intervals 7 --hubs 0.8`;
  const { path } = simulated("groups", drawn, bench.scratchDirectory);
  const api = runInApi("groups", path);
  note("read", "page", (await readInBrowser(bench.openPage, path)).seconds);
  note("read", "API", api.read);
  note("read", "command line", runNatively(["inspect", path]).seconds);
  const native = runNatively(["tricluster", path, "--directed"]);
  note("read and fit", "page", (await runInBrowser(bench.openPage, path, {})).seconds);
  note("read and fit", "API", api.read + api.fit);
  note("read and fit", "command line", native.seconds);
  const result = bench.scratchDirectory.write("result.json", native.json);
  note("hierarchy", "API", api.hierarchy);
  note("hierarchy", "command line", runNatively(["simplify", result, "--information", 0.8]).seconds);
  await explore(bench, path, "groups", (feature, time) => note(feature, "page", time));
  for (const format of ["CSV", "GEXF"]) {
    note(`export ${format}`, "API", api[format]);
    const { seconds: time } = runNatively(["tricluster", path, "--directed", "--format", format.toLowerCase()]);
    note(`read, fit and export ${format}`, "command line", time);
  }
  rmSync(path);
}

async function roles(bench, { actors }, note) {
  const drawn = `drifting --seed 41 --actors ${actors} --steps ${SNAPSHOTS} --roles ${ROLES} --degree 12 --persistence 0.8`;
  const { path } = simulated("roles", drawn, bench.scratchDirectory);
  const [api, sweep] = [ROLES, "auto"].map((count) => runInApi("roles", path, count));
  for (const [feature, count, { read, fit }] of [
    ["read and fit", ROLES, api],
    ["read and sweep", "auto", sweep],
  ]) {
    note(feature, "page", (await runInBrowser(bench.openPage, path, { view: "roles", roles: count })).seconds);
    note(feature, "API", read + fit);
    note(feature, "command line", runNatively(["roles", path, "--directed", "--roles", count]).seconds);
  }
  await explore(bench, path, "roles", (feature, time) => note(feature, "page", time));
  for (const format of ["CSV", "GEXF"]) {
    note(`export ${format}`, "API", api[format]);
    const { seconds: time } = runNatively([
      "roles",
      path,
      "--directed",
      "--roles",
      ROLES,
      "--format",
      format.toLowerCase(),
    ]);
    note(`read, fit and export ${format}`, "command line", time);
  }
  rmSync(path);
}

export async function features(bench) {
  const { shrink, wants } = bench.options;
  const sizes = Object.entries(SIZES)
    .filter(([name]) => wants(name))
    .map(([name, size]) => {
      const shrunk = (key) => [key, Math.max(SIZES.small[key], Math.round(size[key] / shrink))];
      return [name, Object.fromEntries(Object.keys(size).map(shrunk))];
    });
  const headings = {
    groups: ({ events, nodes }) => `${whole(events)} events, ${whole(nodes)} nodes`,
    roles: ({ actors }) => `${whole(actors)} actors`,
  };
  const [figures, tables] = [{}, []];
  for (const [lens, measure] of Object.entries({ groups, roles })) {
    const rows = (figures[lens] = {});
    for (const [name, size] of sizes) {
      console.error(`${lens}, ${name}…`);
      await measure(bench, size, (feature, through, time) => {
        (rows[`${feature}, ${through}`] ??= { feature, through })[name] = time;
      });
    }
    const times = sizes.map(([name, size]) => [headings[lens](size), (row) => seconds(row[name])]);
    const columns = { [lens]: (row) => row.feature, through: (row) => row.through, ...Object.fromEntries(times) };
    tables.push(table(Object.values(rows), columns));
  }
  return { figures, markdown: tables.join("\n\n") };
}
