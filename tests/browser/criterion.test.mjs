// The choice of criterion on the page: what it says, where it is stored, and what weights and rhythms do.
import { readFileSync } from "node:fs";
import { sum } from "d3-array";
import { deflateSync, strToU8 } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { digest } from "../../www/engine/digest.ts";
import { commandLine } from "./harness.mjs";
import { accessFaults, eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const bursty = commandLine("simulate", "bursty", "--turning-point");

async function fitTable(table, options) {
  const app = await session.open(options);
  await app.choose(session.write("events.csv", table));
  await app.done();
  return app;
}

const getCriterion = async (app) => JSON.parse(await app.download()).criterion;

test("the page says which criterion it used and why, and its headline counts what is on show", async () => {
  const app = await fitTable(bursty);
  await eventually(() => app.text(".criterion")).toMatch(/^Because the events come in bursts, .* robust/);
  expect(await app.text(".finding")).toBe(
    "The 100 participants form 4 groups. Their pattern differs across 2 periods.",
  );
  expect(await app.text(".finding-list .tie")).toContain("within");
  for (const view of ["Periods", "What changed", "Graph", "One group", "Checks"]) {
    await app.press(view);
    await eventually(() => app.text(".view-bar [aria-pressed=true]")).toBe(view);
  }
  expect(await accessFaults(app)).toEqual([]);
  await app.page.getByRole("slider", { name: "Detail" }).press("ArrowLeft");
  await eventually(() => app.text(".finding")).toContain("are shown in 3 groups");
  await app.page.getByRole("slider", { name: "Detail" }).press("Home");
  await eventually(() => app.text(".finding")).toBe(
    "The 100 participants are shown in 1 group. Periods appear in more detail.",
  );

  await app.press("Settings");
  await app.page.getByLabel("Criterion").selectOption({ label: "MODL: independent events" });
  await eventually(() => app.text(".criterion")).toMatch(/^This uses the MODL criterion.* may not be real/);
  const [, sources, targets] = (await app.text(".kept .note")).match(/^(\d+) × (\d+) groups/);
  expect(await app.text(".finding")).toContain(`${sources} groups of senders and ${targets} of recipients are shown.`);

  // The next table starts from the default again.
  await app.choose(session.write("planted.csv", commandLine("simulate", "planted")));
  await eventually(() => app.text(".criterion")).toMatch(/^Because the events look independent, .* MODL/);
});

test("?criterion=modl chooses MODL for the user's own file", async () => {
  expect(await getCriterion(await fitTable(bursty, { path: "?criterion=modl" }))).toBe("modl");
});

test("a stored link that names no criterion means MODL, and a typed one means the default", async () => {
  const simulator = Buffer.from(deflateSync(strToU8('{"model":"bursty","conversations":2000}'))).toString("base64url");
  const check = digest(strToU8(JSON.stringify([["simulator", simulator]])));
  for (const [prefix, expected] of [
    [`v=1.${check}&`, "modl"],
    ["", "robust"],
  ]) {
    const app = await session.open({ path: `#${prefix}simulator=${simulator}` });
    await app.done();
    expect(await getCriterion(app)).toBe(expected);
    await app.press("Share");
    const link = await app.page.getByLabel("Link", { exact: true }).inputValue();
    const reopened = await session.open({ url: link });
    await reopened.done();
    expect(await getCriterion(reopened)).toBe(expected);
  }
});

test("a stored analysis and a stored result that name no criterion keep MODL as their setting", async () => {
  for (const name of ["analysis-1.blocktide", "groups-1.json"]) {
    const app = await session.open();
    await app.choose(session.write(name, readFileSync(new URL(`../fixtures/${name}`, import.meta.url))));
    await app.done();
    await app.press("Groups");
    await eventually(() => app.text(".criterion")).toMatch(/^As the settings ask, .* MODL/);
  }
});

test("a robust result reopens without its events, and simplifies", async () => {
  const file = session.write("events.csv", bursty);
  const app = await session.open();
  await app.choose(session.write("groups.json", commandLine("tricluster", file)));
  await eventually(() => app.text(".criterion")).toContain("Because the events come in bursts");
  await app.press("Limits");
  await app.page.getByLabel("Most groups").fill("2");
  await app.page.keyboard.press("Enter");
  await eventually(() => app.text(".finding")).toContain("are shown in 2 groups");
});

test("a weight column is fitted as on the command line, and the matrix adds up weights", async () => {
  const rows = Array.from({ length: 30 * 30 }, (_, index) => {
    const [source, target] = [Math.floor(index / 30), index % 30];
    return [`n${source}`, `n${target}`, ((source % 2 === target % 2 ? 8 : 1) * (1 + ((index * 7) % 5))) / 16];
  });
  const table = Papa.unparse([["source", "target", "flow"], ...rows]);
  const app = await fitTable(table);
  await app.page.click(".strip summary");
  await app.page.getByLabel("Weight").selectOption("flow");
  await eventually(() => app.text(".criterion")).toContain("Because the rows have weights");
  expect(await app.download()).toBe(
    commandLine("tricluster", session.write("events.csv", table), "--weight", "flow").trim(),
  );
  expect(await app.text(".finding")).toBe("The 30 participants form 2 groups.");
  expect(await app.text(".finding-list .tie")).toContain("1.8 times the weight");
  expect(sum(await app.rows("matrix"), (block) => block.Weight)).toBe(sum(rows, (row) => row[2]));
});

test("a daily rhythm is pointed out, and one click folds time", async () => {
  // Each morning the first 20 nodes send to the others, and each evening the others send back.
  const rows = Array.from({ length: 14 * 400 }, (_, index) => {
    const [day, home, work] = [Math.floor(index / 400), index % 20, 20 + (Math.floor(index / 20) % 20)];
    const minute = (index * 37) % 120;
    const formatTime = (hour) => new Date(Date.UTC(2020, 5, 1 + day, hour, minute)).toISOString().slice(0, 16);
    return `n${home},n${work},${formatTime(7)}\nn${work},n${home},${formatTime(17)}`;
  });
  const app = await fitTable(`source,target,time\n${rows.join("\n")}`);
  await eventually(() => app.text(".notices")).toContain("depends far more on the time of day than on the date");
  await app.press("Fold time onto one day");
  await eventually(() => app.text(".finding")).toContain("2 periods of the day");
  await app.press("Use the calendar");
  await eventually(() => app.text(".notices")).toContain("Fold time onto one day");
});
