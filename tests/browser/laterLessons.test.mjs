// Lessons 5 to 8 and the sandbox: each runs to its end, and what it says holds for what its figures compute.
import { readFileSync } from "node:fs";
import { groups, max, mean, pairs, sum } from "d3-array";
import { geoDistance } from "d3-geo";
import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { accessFaults, eventually, useSession } from "./session.mjs";

const session = useSession("chromium");

async function settle({ page }) {
  await page.waitForSelector(".lesson > p");
  await page.waitForFunction(() => !document.querySelector(".waiting, .lesson [aria-busy=true]"));
}

async function openLesson(name) {
  const app = await session.open({ reducedMotion: "reduce" });
  await app.press(name);
  await settle(app);
  return app;
}

async function predictRightly(app, answer) {
  await app.press(answer);
  await eventually(() => app.page.locator(".predict", { hasText: answer }).locator(".feedback").textContent()).toMatch(
    /^Yes/,
  );
  await settle(app);
}

async function dial(app, label, value) {
  await app.page.getByRole("slider", { name: label }).fill(String(value));
  await settle(app);
}

const isSolved = async (app) => (await app.text(".exercise .feedback")).startsWith("Solved");

/** Typesets the formulas, then looks for faults on a dark phone. */
async function finish({ page }, hasFormula = true) {
  await page.click(".formula summary");
  if (hasFormula) await page.waitForSelector(".formula math");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await accessFaults({ page })).toEqual([]);
}

/** The share of the events that are in each row's fullest block, and where those blocks are. */
function sharpness(blocks) {
  const fullest = groups(blocks, (block) => block["Source group"]).map(
    ([, row]) => row.sort((a, b) => b.Events - a.Events)[0],
  );
  return {
    share: sum(fullest, (block) => block.Events) / sum(blocks, (block) => block.Events),
    partners: fullest.map((block) => block["Target group"]),
  };
}

const diagonal = (blocks) =>
  sum(blocks, (block) => (block["Source group"] === block["Target group"]) * block.Events) /
  sum(blocks, (block) => block.Events);

test("5: separate fits invent changes, smoothing helps while people last, and the two kinds of change differ", async () => {
  const app = await openLesson("5. Time");
  const office = commandLine(..."simulate drifting --actors 60 --steps 10 --persistence 0.95 --degree 14".split(" "));
  await eventually(() => app.text(".lesson")).toContain(
    `about ${Math.round(office.split("\n").length / 600)} colleagues`,
  );
  await predictRightly(app, "Far more often");
  const careers = groups(await app.rows("alone"), (row) => row.Actor).map(([, weeks]) => weeks);
  const changes = (of) => sum(careers, (weeks) => pairs(weeks).filter(([a, b]) => a[of] !== b[of]).length);
  expect([careers.length, careers[0].length]).toEqual([60, 10]);
  expect(changes("Alone")).toBeGreaterThan(3 * changes("The truth"));
  expect(changes("Renamed")).toBeLessThan(0.75 * changes("Alone"));
  expect(changes("Renamed")).toBeGreaterThan(1.5 * changes("The truth"));

  const fits = await app.rows("smoothing");
  const wrong = (of) => fits.filter((row) => row[of] !== row["The truth"]).length;
  expect(wrong("Smoothed")).toBeLessThan(0.75 * wrong("Alone"));
  expect(Number((await app.text(".smoothing .note")).match(/persistence at (\d\.\d+)/)[1])).toBeCloseTo(0.95, 1);
  expect(await isSolved(app)).toBe(false);
  await dial(app, "Persistence", 0);
  await eventually(() => isSolved(app)).toBe(true);

  const [first, sorted] = [sharpness(await app.rows("pattern")), diagonal(await app.rows("membership"))];
  await app.page.click("[aria-keyshortcuts=S]");
  await eventually(() => app.page.getByRole("slider", { name: "Week", exact: true }).inputValue()).toBe("2");
  await dial(app, /^Week/, 10);
  const last = sharpness(await app.rows("pattern"));
  expect(Math.min(first.share, last.share, sorted)).toBeGreaterThan(0.8);
  expect(last.partners).not.toEqual(first.partners);
  expect(diagonal(await app.rows("membership"))).toBeLessThan(0.5);
  await app.press("Sort each week");
  expect(diagonal(await app.rows("membership"))).toBeGreaterThan(0.8);
  await finish(app);
});

test("6: one cell is cheaper at 50 events, the structure pays later, and a reader can match the search", async () => {
  const app = await openLesson("6. Triclustering");
  const { page } = app;
  const totals = async () => (await app.rows("example")).map((block) => block.Events);
  const slides = [5, 1, 2, 0, 4, 0, 2, 2, 2, 5, 5, 5, 0, 0, 1, 0, 1, 15];
  expect(await totals()).toEqual(slides);
  const drawing = await app.saved("example", "SVG");
  await app.press("Draw again");
  await eventually(() => app.saved("example", "SVG")).not.toBe(drawing);
  expect(await totals()).toEqual(slides);

  await predictRightly(app, "One cell");
  async function extra(figure) {
    const lines = await app.rows(figure);
    expect(sum(lines.slice(0, 6), (line) => line["This model"])).toBeCloseTo(lines[6]["This model"], 1);
    const more = lines.map((line) => line["This model"] - line["One cell"]);
    return { model: sum(more.slice(0, 3)), events: sum(more.slice(3, 6)), total: more[6] };
  }
  const few = await extra("bill");
  expect([few.total > 0, few.events < 0]).toEqual([true, true]);
  await page.click("[aria-keyshortcuts=P]");
  await page.waitForSelector("text=bill for 150 events");
  await app.press("Pause");
  await dial(app, "Multiply", 8);
  const many = await extra("bill");
  expect(many.model / few.model).toBeLessThan(2);
  expect(many.events / few.events).toBeGreaterThan(6);
  const pays = (await app.rows("saving")).find((row) => row["Nats saved"] > 0).Events;
  await eventually(() => app.text(".lesson")).toContain(`the structure pays is ${pays} events`);

  // One cut by the pointer, and the other cut and the nodes by the keyboard.
  await app.press("Add a cut");
  await page.locator(".board .scene").scrollIntoViewIfNeeded();
  const box = await page.locator(".board .scene").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + 50);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 4, box.y + 50, { steps: 4 });
  await page.mouse.up();
  expect(Number(await page.getByRole("slider", { name: "Cut 1" }).inputValue())).toBeLessThan(120);
  await app.press("Add a cut");
  await dial(app, "Cut 1", 97);
  await dial(app, "Cut 2", 265);
  expect((await extra("own-bill")).events).toBeCloseTo(0, 1);
  expect(await isSolved(app)).toBe(false);
  await page.focus(".board .scene");
  for (const moves of [0, 0, 0, 1, 1, 2, 0, 0, 0, 0, 0, 1, 1, 1]) {
    await page.keyboard.press("ArrowDown");
    for (let move = 0; move < moves; move++) await page.keyboard.press("Enter");
  }
  await settle(app);
  await eventually(() => app.text(".exercise .feedback")).toMatch(/^Solved. You match the search/);
  await finish(app);
});

test("7: recovery comes with events, noise gives one cell, and the flights fall into regions", async () => {
  const app = await openLesson("7. How much");
  await predictRightly(app, "No structure");
  expect((await app.rows("found")).map((block) => block.Events)).toEqual([128]);
  await dial(app, "Events", 8);
  const blocks = await app.rows("found");
  expect([blocks.length, sum(blocks, (block) => block.Pairs)]).toEqual([4 * 4 * 4, 40 * 40 * 4]);
  async function recovery() {
    const scores = (await app.rows("recovery")).map((row) => Math.min(row["Source groups"], row["Turning points"]));
    const enough = scores.indexOf(1);
    expect(enough - scores.lastIndexOf(0)).toBeLessThanOrEqual(3);
    expect(new Set(scores.slice(enough))).toEqual(new Set([1]));
    return enough;
  }
  const usual = await recovery();
  await dial(app, "Noise", 0.6);
  const noisy = await recovery();
  expect(noisy).toBeGreaterThan(usual);
  expect(await isSolved(app)).toBe(false);
  await dial(app, "Events", noisy);
  await eventually(() => isSolved(app)).toBe(true);

  await predictRightly(app, "Still one cell");
  expect((await app.rows("noise")).map((block) => block.Events)).toEqual([50_000]);

  await predictRightly(app, "Mostly regions");
  await eventually(() => app.text(".airports .note")).toContain("Bureau of Transportation Statistics");
  const airports = await app.rows("airports");
  const found = groups(airports, (airport) => airport.Group).map(([, members]) => members);
  const apart = (some) =>
    some.flatMap((a) => some.map((b) => geoDistance([a.Longitude, a.Latitude], [b.Longitude, b.Latitude])));
  expect([found.length, sum(airports, (airport) => airport.Departures)]).toEqual([6, 200_000]);
  expect(mean(found.flatMap(apart))).toBeLessThan(0.75 * mean(apart(airports)));
  const hubs = found.filter((members) => members.every((airport) => airport.Departures > 1000));
  expect(6371 * max(hubs.flatMap(apart))).toBeGreaterThan(900);
  await finish(app);
  await app.press("Open the flights");
  await app.page.waitForSelector("[role=tab]");
  await eventually(() => app.text("body")).toContain("US flights");
});

test("8: bursts make MODL invent groups, and leave the robust criterion right", async () => {
  const app = await openLesson("8. When events");
  const countGroups = async (figure) => max(await app.rows(figure), (block) => block["Source group"]);
  await predictRightly(app, "Groups that are not there");
  expect([await countGroups("noise-modl"), await countGroups("noise-robust"), await isSolved(app)]).toEqual([
    1,
    1,
    false,
  ]);
  await dial(app, "Messages in a conversation", 5);
  await eventually(() => isSolved(app)).toBe(true);
  expect(await countGroups("noise-modl")).toBeGreaterThan(3);
  expect(await countGroups("noise-robust")).toBe(1);

  await predictRightly(app, "Many more");
  expect(await countGroups("teams-modl")).toBeGreaterThan(9);
  expect(await countGroups("teams-robust")).toBe(3);
  await finish(app);
});

test("the sandbox marks each kind of fit, and its files are the command line's", async () => {
  const app = await openLesson("The sandbox");
  const marks = async () => (await app.rows("marks")).map((mark) => mark.Value);
  async function expectFilesOf(...options) {
    const key = session.write("key.json", "");
    const shown = (await app.text(".command")).split(" ").slice(1, -1);
    expect(shown.join(" ")).toMatch(new RegExp(options.join(".*")));
    expect(await app.download("Download the data")).toBe(commandLine(...shown, key));
    expect((await app.download("Download the answer key")).trim()).toBe(readFileSync(key, "utf8").trim());
  }
  expect(await marks()).toEqual([1, 1, 3]);
  await dial(app, "Noise", 1);
  expect(await marks()).toEqual([0, 0, 0]);
  await app.page.getByLabel("Targets are a separate set").check();
  await app.page.getByLabel("Shuffle the times").check();
  await app.press("Draw again");
  await expectFilesOf("simulate planted", "--targets 40", "--noise 1", "--shuffle-time", "--seed 2");

  await app.press("Bursty contacts");
  await dial(app, "Noise", 0.2);
  await app.page.getByLabel("A turning point").check();
  await settle(app);
  expect(await marks()).toEqual([1, 1, 1]);
  await expectFilesOf("simulate bursty", "--burst 4", "--turning-point");
  await app.page.getByLabel("Criterion").selectOption({ label: "MODL: independent events" });
  await eventually(async () => (await marks())[0]).toBeLessThan(0.5);

  await app.press("Drifting roles");
  await settle(app);
  const [error, blind] = await marks();
  expect(error).toBeLessThan(blind / 2);
  await app.page.getByLabel("Pattern", { exact: true }).selectOption("A ring");
  await dial(app, "Snapshots", 4);
  await expectFilesOf("simulate drifting", "--steps 4", "--compatibility 0.04,0.8,0.04");
  await finish(app, false);
  await app.press("Open in the explorer");
  await app.done();
  const { actors, times } = JSON.parse(await app.download());
  expect([actors.length, times.length]).toEqual([60, 4]);
});
