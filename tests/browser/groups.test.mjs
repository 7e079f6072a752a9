// Each view of the groups, against the result and the command line.
import { sum } from "d3-array";
import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const table = commandLine(..."simulate planted --events 12000 --nodes 90 --groups 9 --hubs 1".split(" "));
const ask = (...args) => JSON.parse(commandLine(...args));
const close = (value) => expect.closeTo(value, 4);
const rough = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 2 });

const events = table
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split(","));
const nodes = [...new Set(events.flatMap(([source, target]) => [source, target]))].sort();
const place = (at) => [-3 + (at % 10), 44 + at / 15];
const details = ["id,kind,lon,lat", ...nodes.map((id, at) => [id, at % 3, ...place(at)].join())].join("\n");

async function explore(text = table) {
  const app = await session.open();
  await app.choose(session.write("events.csv", text), session.write("nodes.csv", details));
  await app.done();
  await app.page.locator(".kept").waitFor();
  const json = await app.download();
  const full = JSON.parse(json);
  const [sources, targets] = [full.source_details, full.target_details].map((all) => all.map(({ name }) => name));
  /** The events of the cells that match. */
  const count = (...wanted) =>
    sum(full.cells, (cell) => (wanted.every((at, axis) => (at ?? cell[axis]) === cell[axis]) ? cell[3] : 0));
  const block = ({ From, To }) => [sources.indexOf(From), targets.indexOf(To)];
  return { app, full, sources, targets, count, block, result: session.write("result.json", json) };
}

async function find(app, name) {
  await app.page.getByRole("combobox", { name: "Find a name" }).fill(name);
  await app.page.keyboard.press("Enter");
}

test("the matrix shows events, shares and signed information, and zooms to single pairs", async () => {
  const { app, full, count, block, result } = await explore();
  const all = await app.rows("matrix");
  expect(sum(all, (row) => row.Events)).toBe(12_000);
  for (const row of all) expect(row.Events).toBe(count(...block(row)));
  await app.press("Row %");
  for (const row of await app.rows("matrix"))
    expect(row["Share of the row’s events"]).toEqual(close(count(...block(row)) / count(block(row)[0])));
  await app.press("Column %");
  for (const row of await app.rows("matrix"))
    expect(row["Share of the column’s events"]).toEqual(close(count(...block(row)) / count(undefined, block(row)[1])));

  await app.press("Against expected");
  for (const options of [[], ["--interval", 0]]) {
    const { total, contributions } = ask("information", result, ...options);
    await eventually(() => app.text(".matrix .legend")).toContain(`${rough(total)} nats`);
    for (const row of await app.rows("matrix"))
      expect(row["Information in nats"]).toEqual(close(contributions[block(row)[0]][block(row)[1]]));
    // The canvas is painted as the first block's number says. The saved figure gives its place.
    const [, left, top] = (await app.saved("matrix", "SVG"))
      .match(/id="clip4"><rect x="([\d.]+)" y="([\d.]+)"/)
      .map(Number);
    const pixel = (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x + 2, y + 2, 1, 1).data];
    const [red, , blue] = await app.page.$eval(".matrix canvas", pixel, [left, top]);
    expect(blue > red).toBe(contributions[0][0] > 0);
    await app.page.press(".timeline .scene", "ArrowRight");
  }

  await app.press("All time");
  await app.press("Events");
  await app.page.press(".matrix .scene", "+");
  await app.page.press(".matrix .scene", "+");
  await app.page.hover(".matrix .scene");
  await eventually(() => app.text(".tooltip span")).toMatch(/^\S+ to \S+$/);
  const [source, target] = (await app.text(".tooltip span")).split(" to ");
  expect(parseInt(await app.text(".tooltip strong"))).toBe(
    events.filter(([a, b]) => a === source && b === target).length,
  );
  expect(await app.saved("matrix", "SVG")).toContain(`>${source}</text>`);
  expect(full.source_clusters.flat()).toContain(source);
});

test("findings are true of the result, and lead to the periods and to what changed", async () => {
  const { app, full, sources, targets, count, block } = await explore();
  const share = (cell, period) => count(...cell, period) / count(undefined, undefined, period);
  const chosen = async () => {
    const [from, to] = await app.page.locator(".members h4 bdi").allTextContents();
    return [sources.indexOf(from), targets.indexOf(to)];
  };
  await app.page.click(".tie button");
  const [row, column] = await chosen();
  await eventually(() => app.text(".tie")).toContain(
    `${rough((count(row, column) * 12_000) / count(row) / count(undefined, column))} times`,
  );

  await app.page.click(".turn button");
  await eventually(() => app.text(".changes .note")).toMatch(/^\d+%/);
  const after = Number((await app.text(".timeline .note")).match(/Period (\d+)/)[1]) - 1;
  const [earlier, later] = [after - 1, after].map((period) => (cell) => share(cell, period));
  await eventually(() => app.text(".turn")).toContain(
    `from ${rough(100 * earlier(await chosen()))}% to ${rough(100 * later(await chosen()))}%`,
  );
  const changes = await app.rows("changes");
  for (const each of changes)
    expect(each).toMatchObject({
      "Share before": close(earlier(block(each))),
      "Share after": close(later(block(each))),
    });
  const moved = sum(changes, (each) => Math.abs(later(block(each)) - earlier(block(each)))) / 2;
  expect(parseInt(await app.text(".changes .note"))).toBe(Math.round(100 * moved));

  await app.page.click(".unusual button");
  await app.page.locator(".periods .ramp").waitFor();
  const periods = (await app.rows("timeline")).map(({ Period }) => Period);
  expect(periods).toHaveLength(full.shape[2]);
  const panels = await app.rows("periods");
  expect(new Set(panels.map(({ Period }) => Period))).toEqual(new Set(periods));
  for (const each of panels)
    expect(each["Share after"]).toEqual(close(share(block(each), periods.indexOf(each.Period))));
});

test("the graph, the map and a group's page follow the selection and the period", async () => {
  const { app, full, sources, targets, count, block, result } = await explore();
  await app.press("Graph");
  await app.press("▶ Play");
  await eventually(() => app.text(".timeline .note")).toMatch(/^Period 2/);
  await app.press("■ Hold");
  for (const key of ["Home", "ArrowRight"]) await app.page.press(".timeline .scene", key);
  const arrows = await app.rows("graph");
  expect(arrows[0].Events).toBe(Math.max(...full.cells.filter((cell) => cell[2] === 0).map((cell) => cell[3])));
  for (const arrow of arrows) expect(arrow.Events).toBe(count(...block(arrow), 0));

  await app.press("Map");
  await app.press("Excess traffic");
  await eventually(async () => Object.keys((await app.rows("map"))[0]).length).toBe(6);
  for (const [name, group, longitude, , , ratio] of (await app.rows("map")).map(Object.values)) {
    const row = full.source_clusters.findIndex((members) => members.includes(name));
    expect([group, longitude]).toEqual([sources[row], place(nodes.indexOf(name))[0]]);
    expect(ratio).toEqual(close((count(row, undefined, 0) * 12_000) / count(row) / count(undefined, undefined, 0)));
  }
  // Its outlines are the longest path by far.
  await eventually(() => app.saved("map", "SVG")).toMatch(/ d="[^"]{5000}/);

  await app.press("One group");
  await find(app, full.source_clusters[2][1]);
  await eventually(() => app.text(".group-heading bdi")).toBe(sources[2]);
  expect((await app.rows("typical")).map(({ Member }) => Member)).toEqual(full.source_clusters[2]);
  for (const { kind, Members } of await app.rows("make-up")) {
    expect(Members).toBe(full.source_clusters[2].filter((id) => nodes.indexOf(id) % 3 === kind).length);
  }
  const { counts, contributions } = ask("information", result, "--source-cluster", 2);
  const wanted = targets.flatMap((name, at) =>
    counts[at].map((each, period) => [name, each, close(contributions[at][period])]),
  );
  const shown = async () =>
    (await app.rows("partners")).map((row) => [row.Partner, row.Events, row["Information in nats"]]);
  await eventually(shown).toEqual(wanted);
});

test("a large model opens at a level that can be read, and a name and its colour outlast a new run", async () => {
  const { app, full } = await explore(
    commandLine(..."simulate planted --events 60000 --nodes 200 --groups 20".split(" ")),
  );
  expect(full.shape[0]).toBeGreaterThan(12);
  await eventually(() => app.text(".kept h3")).toContain("Simplified");
  await eventually(() => app.text(".kept .note")).toMatch(/^1[12] × 1[12] groups/);
  await app.press("Full model");
  await eventually(() => app.text(".kept .note")).toContain("the full model");

  await app.press("One group");
  const member = full.source_clusters[3][0];
  await find(app, member);
  await app.page.click(".group-heading .rename");
  await app.page.keyboard.type("=<b>Sales</b>\n");
  const colour = () => app.page.$eval(".group-heading .swatch", (swatch) => swatch.style.background);
  const before = await colour();
  await app.press("Matrix");
  expect(await app.saved("matrix", "SVG")).toContain(">=&lt;b&gt;Sales&lt;/b&gt;</text>");
  expect((await app.rows("matrix")).map(({ From }) => From)).toContain("'=<b>Sales</b>");

  await app.press("Replay");
  await app.press("Play");
  await app.done();
  await app.press("Full model");
  await eventually(() => app.text(".kept .note")).toContain("the full model");
  await app.press("One group");
  expect([await app.text(".group-heading bdi"), await colour()]).toEqual(["=<b>Sales</b>", before]);
});
