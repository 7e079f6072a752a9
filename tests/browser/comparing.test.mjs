import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { accessFaults, eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const table = commandLine(..."simulate planted --events 4000 --nodes 40".split(" "));
const parsed = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
const sum = (rows, column) => rows.reduce((total, row) => total + Number(row[column]), 0);
/** The page names groups after what their members share, and the command line does not. */
const unnamed = (csv) => parsed(csv).map((row) => Object.entries(row).filter(([title]) => !title.endsWith("_name")));
const AWKWARD = ["<b>x</b>", "=1+1", "w".repeat(200), "مرحبا بالعالم"];

/** Planted events, with a table of details in which "team" is the group that is found and "coin" is not. */
async function fitted({ details = true, ...options } = {}) {
  const files = [session.write("events.csv", table)];
  const truth = JSON.parse(commandLine("tricluster", files[0]));
  const rows = truth.source_clusters.flatMap((members, group) =>
    members.map((id, at) => ({ id, label: `${AWKWARD[at % 4]} ${id}`, coin: at % 2, team: AWKWARD[group] })),
  );
  if (details) files.push(session.write("nodes.csv", Papa.unparse(rows)));
  const app = await session.open(options);
  await app.choose(...files);
  await app.done();
  return { app, files, truth };
}

const show = (app, view) => app.page.locator(".view-bar nav").getByRole("button", { name: view }).click();

async function exported(app, entry) {
  await app.press("Export");
  return (await app.download(entry)).replace(/^\uFEFF/, "");
}

test("the attribute that agrees best comes first, and the check counts the real pairs", async () => {
  const { app, truth } = await fitted({ viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  await show(app, "Check");
  await eventually(() => app.text("figure.agreement h3")).toBe("The senders’ groups agree with “team” exactly");
  expect((await app.rows("agreement")).map((row) => [row.team, row.Senders])).toEqual(
    truth.source_clusters.map((members, group) => [AWKWARD[group].replace(/^=/, "'="), members.length]),
  );
  await app.page.getByLabel("Compare with").selectOption({ index: 1 });
  await eventually(() => app.text("figure.agreement h3")).toContain("“coin” no better than chance");

  const links = parsed(table).filter(({ source, target }) => source !== target);
  const [pairs] = await app.rows("measures");
  expect(pairs.Real).toBe(new Set(links.map(({ source, target }) => `${source} ${target}`)).size);
  await eventually(() => app.text(".verdict")).toMatch(/^Data simulated from the model (matches|comes close to)/);
  const cells = await app.rows("simulated");
  expect([sum(cells, "Real"), sum(cells, "Simulated")]).toEqual([4000, 4000]);
  expect(await accessFaults(app, ".view")).toEqual([]);

  // The answers follow the detail, down to one group.
  await app.page.getByRole("slider", { name: "Detail" }).press("Home");
  await eventually(() => app.text(".verdict")).toContain("simplified");
  expect(await app.rows("simulated")).not.toEqual(cells);
  expect(await app.rows("agreement")).toHaveLength(2);
});

test("runs are compared across readings, and can be gone back to", async () => {
  const { app, files, truth } = await fitted({ details: false });
  const first = await app.download();
  await show(app, "Check");
  await eventually(() => app.text(".comparison")).toContain("Add a table of details");
  await show(app, "Runs");
  await app.page.click(".strip summary");
  const events = truth.source_details.flatMap((group) => group.events);
  const least = String(Math.round((2 * events.reduce((a, b) => a + b)) / events.length) - 8);
  await app.page.getByLabel("Fewest events for a name").fill(least);
  await app.page.keyboard.press("Enter");
  await app.page.waitForSelector("figure.overlap canvas");
  const later = JSON.parse(await app.download());
  expect(later.source_clusters.flat().length).toBeLessThan(40);
  const shared = truth.source_clusters.flatMap((one, row) =>
    later.source_clusters.map((other, column) => ({
      "run 1": truth.source_details[row].name,
      "run 2": later.source_details[column].name,
      Senders: one.filter((id) => other.includes(id)).length,
    })),
  );
  expect(new Set(await app.rows("overlap"))).toEqual(new Set(shared.filter((row) => row.Senders > 0)));
  expect(await accessFaults(app, ".view")).toEqual([]);

  await app.press("Run again");
  await eventually(() => app.page.locator(".run-list li").count()).toBe(3);
  await app.page.getByLabel("Go back to the settings of run 1").click();
  await eventually(() => app.text(".run-list [aria-current=true]")).toContain("Run 1");
  expect(await app.download()).toBe(first);
  await eventually(() => app.page.locator(".run-list li").count()).toBe(3);

  await app.choose(session.write("other.csv", readFileSync(files[0])));
  await eventually(() => app.text(".strip strong")).toBe("other.csv");
  await show(app, "Runs");
  await eventually(() => app.page.locator(".run-list li").count()).toBe(1);
});

test("exports of groups are the command line's, and take the detail on show and the user's names", async () => {
  const { app, files } = await fitted();
  const printed = (...args) => commandLine("tricluster", files[0], "--nodes", files[1], ...args);
  expect(unnamed(await exported(app, "Members"))).toEqual(unnamed(printed("--table", "members")));
  expect(unnamed(await exported(app, "Events between"))).toEqual(unnamed(printed("--table", "cells")));
  expect(await exported(app, "Periods and")).toBe(printed("--table", "periods"));
  const plain = JSON.parse(await app.download());
  expect(plain).not.toHaveProperty("names");

  await app.page.locator("button.rename").first().click();
  await app.page.keyboard.type("=<i>&\n");
  expect(JSON.parse(await app.download())).toEqual({ ...plain, names: [expect.objectContaining({ name: "=<i>&" })] });
  expect(parsed(await exported(app, "Members")).map((row) => row.group_name)).toContain("'=<i>&");
  const graph = await app.page.evaluate(
    (text) => {
      const xml = new DOMParser().parseFromString(text, "application/xml");
      const all = (tag, name) => [...xml.querySelectorAll(tag)].map((element) => element.getAttribute(name));
      return { labels: all("node", "label"), values: all("node attvalue", "value"), weights: all("edge", "weight") };
    },
    await exported(app, "Network"),
  );
  expect(new Set(graph.labels)).toEqual(new Set(parsed(readFileSync(files[1], "utf8")).map((row) => row.label)));
  expect(graph.values).toContain("=<i>&");
  expect(graph.weights.reduce((total, weight) => total + Number(weight), 0)).toBe(4000);

  await app.page.getByRole("slider", { name: "Detail" }).press("Home");
  await eventually(() => app.text("figure.kept")).toContain("1 × 1 groups");
  expect(parsed(await exported(app, "Events between")).map((row) => row.events)).toEqual(["4000"]);
  await app.press("Export");
  await app.press("Methods");
  const methods = await app.download("Save as text");
  expect(methods.trim()).toBe(await app.text(".methods .paragraph"));
  expect(methods).toMatch(/4,000 rows of “events.csv”.*seed 1 .*4 source groups.*simplified.* 1 source group.*Rossi/s);
  expect(await accessFaults(app, ".methods")).toEqual([]);
});

test("roles are exported, checked and compared", async () => {
  const { app, files } = await fitted({ path: "?view=roles&roles=3" });
  const printed = (...args) => commandLine("roles", files[0], "--roles", 3, "--nodes", files[1], ...args);
  expect(unnamed(await exported(app, "Memberships with"))).toEqual(unnamed(printed("--table", "memberships")));
  expect(unnamed(await exported(app, "Compatibility of"))).toEqual(unnamed(printed("--table", "compatibility")));

  const { membership, actors, bic, roles } = JSON.parse(await app.download());
  const mains = actors.map((_, actor) => {
    const mix = [0, 1, 2].map((role) => membership.reduce((total, snapshot) => total + snapshot[actor][role], 0));
    return mix.indexOf(Math.max(...mix.filter((_share, role) => !roles[role].inactive)));
  });
  await show(app, "Check");
  const rows = await app.rows("agreement");
  const sizes = [...new Set(rows.map((row) => row["Main role"]))].map((name) =>
    sum(
      rows.filter((row) => row["Main role"] === name),
      "Actors",
    ),
  );
  expect(sizes).toEqual([0, 1, 2].map((role) => mains.filter((main) => main === role).length).filter(Boolean));
  const links = parsed(table).filter(({ source, target }) => source !== target);
  expect((await app.rows("measures"))[0].Real).toBe(new Set(links.map((row) => `${row.source} ${row.target}`)).size);

  await show(app, "Runs");
  await eventually(() => app.text(".run-list")).toContain(
    `score ${Math.round(bic).toLocaleString("en-US").replace("-", "−")}`,
  );
  await app.press("Run again");
  expect(sum(await app.rows("overlap"), "Actors")).toBe(40);
});
