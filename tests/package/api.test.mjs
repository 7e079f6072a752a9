// The built JavaScript API gives what the command line does.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { exportAs, fitGroups, fitRoles, read, Refusal, simplify, simulate } from "blocktide";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { commandLine, launch, listen, root, scratch } from "../browser/harness.mjs";

const folder = scratch();
let csv, file, events, large, memory;

beforeAll(async () => {
  const instantiate = vi.spyOn(WebAssembly, "instantiate");
  ({ csv } = await simulate({ model: "planted", events: 3000, nodes: 30, groups: 3, intervals: 3 }));
  ({ memory } = instantiate.mock.settledResults.at(-1).value.instance.exports);
  file = folder.write("events.csv", csv);
  events = await read(csv);
  large = (await simulate({ model: "planted", events: 200_000, nodes: 1000 })).csv;
});
afterAll(() => folder.remove());

test("simulate draws the command line's events", async () => {
  expect((await simulate({ model: "genes" })).csv).toBe(commandLine("simulate", "genes"));
  expect(csv).toBe(commandLine(..."simulate planted --events 3000 --nodes 30 --groups 3 --intervals 3".split(" ")));
});

test("every kind of input reads alike", async () => {
  const [header, ...lines] = csv.trim().split("\n");
  const halves = [lines.slice(0, 1000), lines.slice(1000)].map((half) => [header, ...half].join("\n"));
  const bytes = new TextEncoder().encode(csv);
  const rows = Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  const inputs = [bytes, bytes.buffer, new Blob([csv]), new File([gzipSync(csv)], "a.csv.gz"), halves, rows];
  const expected = await fitGroups(events, { effort: "quick" }).result;
  for (const input of [...inputs, file, pathToFileURL(file)]) {
    expect(await fitGroups(await read(input), { effort: "quick" }).result).toEqual(expected);
  }
  expect((await read(file)).summary).toEqual(JSON.parse(commandLine("inspect", file)));
});

test("rows keep awkward names, dates and gaps, and details are joined", async () => {
  const rows = [
    { from: 'Ada "A", B', to: "=Bo", when: new Date("2020-01-02T03:04:05Z") },
    { from: "=Bo", to: "Cy;D", when: new Date("2020-02-02T00:00:00Z") },
    { from: "Cy;D", to: null, when: new Date("2020-03-02T00:00:00Z") },
  ];
  const details = [
    { id: "=Bo", name: "Bo", team: "red" },
    { id: "Cy;D", name: "Cy", team: "red" },
  ];
  const found = await read(rows, { details });
  expect(found.summary).toMatchObject({ rows: 3, events: 2, first: "2020-01-02T03:04:05", join: { matched: 2 } });
  expect(found.nodes().ids.sort()).toEqual(["=Bo", 'Ada "A", B', "Cy;D"]);
  expect(found.skippedRows()).toContain("Cy;D");
});

test.each([
  ["tricluster", fitGroups, { effort: "quick" }],
  ["tricluster", fitGroups, { seed: 7 }],
  ["tricluster", fitGroups, { effort: "thorough" }],
  ["tricluster", fitGroups, { criterion: "robust" }],
  ["roles", fitRoles, { roles: 2, step: "changes", criterion: "robust" }],
  ["roles", fitRoles, { effort: "quick" }],
  ["roles", fitRoles, { roles: 3, step: "changes", seed: 7 }],
  ["roles", fitRoles, { roles: 2, step: "changes", effort: "thorough" }],
])("%s gives the command line's JSON (%#)", async (command, fit, options) => {
  const fitting = fit(events, options);
  const snapshots = [];
  for await (const snapshot of fitting) snapshots.push(snapshot);
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  expect(`${fitting.json()}\n`).toBe(commandLine(command, file, ...flags));
  expect(snapshots.at(-1)).toMatchObject({ stop: expect.any(String), result: await fitting.result });
});

test("a search goes on from a result as the command line's does", async () => {
  const resume = await fitGroups(events, { effort: "quick" }).result;
  const saved = folder.write("quick.json", JSON.stringify(resume));
  expect(await fitGroups(events, { resume, seed: 3 }).result).toEqual(
    JSON.parse(commandLine("tricluster", file, "--resume", saved, "--seed", 3)),
  );
  await expect(fitGroups(await read(large), { resume }).result).rejects.toThrow(Refusal);
});

test.each([
  ["tricluster", fitGroups, ["members", "cells", "periods"]],
  ["roles", fitRoles, ["memberships", "compatibility"]],
])("the exports of %s are the command line's", async (command, fit, tables) => {
  const result = await fit(events, { effort: "quick" }).result;
  for (const form of [...tables, "gexf"]) {
    const printed = commandLine(command, file, "--effort", "quick", form === "gexf" ? "--format" : "--table", form);
    expect(await exportAs(events, result, form), form).toBe(printed);
  }
  await expect(exportAs(events, result, "pdf")).rejects.toThrow(tables[0]);
});

test("an export of several megabytes is the command line's, with no letter cut in two", async () => {
  const drawn = await simulate({ model: "planted", events: 40_000, nodes: 400 });
  const greek = drawn.csv.replace(/^(?!source)(\w+),(\w+)/gm, `${"λ".repeat(20)}$1,${"λ".repeat(20)}$2`);
  const many = await read(greek);
  const exported = await exportAs(many, await fitGroups(many, { effort: "quick" }).result, "gexf");
  const printed = commandLine("tricluster", folder.write("greek.csv", greek), "--effort", "quick", "--format", "gexf");
  expect(exported.length).toBeGreaterThan(3e6);
  expect(exported === printed).toBe(true);
});

test("work that WebAssembly's memory cannot hold is refused before it takes any", async () => {
  const before = memory.buffer.byteLength;
  await expect(simulate({ model: "planted", events: 45e6 })).rejects.toThrow(/would need \d+ MB.*command line/);
  expect(memory.buffer.byteLength).toBe(before);
});

test("simplify gives the command line's result", async () => {
  const whole = await fitGroups(events).result;
  const simpler = await simplify(whole, { max_sources: 2 });
  expect(simpler.source_clusters).toHaveLength(2);
  expect(simpler).toEqual(JSON.parse(commandLine("tricluster", file, "--max-sources", 2)));
});

test("an aborted fit keeps its best result, even if its events were freed meanwhile", async () => {
  const [own, stop] = [await read(large), new AbortController()];
  const fitting = fitGroups(own, { effort: "thorough", signal: stop.signal });
  own.free();
  let last;
  for await (last of fitting) if (last.result.gain > 0) stop.abort();
  await expect(fitting.result).rejects.toBe(stop.signal.reason);
  expect(last.stop).toBeUndefined();
  expect(fitting.best()).toEqual(last.result);
  expect(fitting.best().gain).toBeGreaterThan(0);
  await expect(fitGroups(own).result).rejects.toThrow(/freed/);
});

test("other tasks run during a reading and a fit, and can abort them", async () => {
  for (const work of [
    (signal) => read(large, { signal }),
    (signal) => fitRoles(events, { effort: "thorough", signal }).result,
  ]) {
    const stop = new AbortController();
    const working = work(stop.signal);
    setImmediate(() => stop.abort());
    await expect(working).rejects.toMatchObject({ name: "AbortError" });
  }
});

test("refusals are errors that name the cause", async () => {
  await expect(read("")).rejects.toBeInstanceOf(Refusal);
  await expect(read(42)).rejects.toThrow(/not a table/);
  await expect(read(join(folder.path, "absent.csv"))).rejects.toThrow(/absent\.csv/);
  await expect(read(folder.path)).rejects.toBeInstanceOf(Refusal);
  await expect(read(csv, { source: "sender" })).rejects.toThrow(/no column named “sender”/);
  await expect(read(csv, { dateOrder: "dmy" })).rejects.toThrow(/no option “dateOrder”.*date_order/);
  await expect(fitGroups(events, { effort: "huge" }).result).rejects.toThrow(
    /“effort” is not valid: unknown variant `huge`.*quick/,
  );
  await expect(fitRoles(events, { roles: "many", seed: 2 }).result).rejects.toThrow(/“roles”.*a whole number/);
  await expect(simulate({ model: "planted", noise: "a", events: 5 })).rejects.toThrow(/“noise” is not valid/);
  await expect(fitRoles(csv)[Symbol.asyncIterator]().next()).rejects.toThrow(/needs events/);
  await expect(simplify({}, { information: 0.5 })).rejects.toBeInstanceOf(Refusal);
  await expect(simulate({ model: "other" })).rejects.toThrow(/planted/);
});

test("a question comes with its refusal, and an option answers it", async () => {
  const table = "from,to,date\nAda,Bo,1/2/2020\nBo,Ada,3/4/2020\n";
  const fit = async (options) => fitGroups(await read(table, options)).result;
  await expect(fit()).rejects.toMatchObject({ name: "Refusal", question: { about: "date_order" } });
  expect((await fit({ date_order: "dmy" })).reading.date_order).toBe("dmy");
});

test("reading, fitting and aborting again and again takes no more memory", async () => {
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    const [own, stop] = [await read(large), new AbortController()];
    for await (const _ of fitGroups(own, { signal: stop.signal })) stop.abort();
    own.free();
    sizes.push(memory.buffer.byteLength);
  }
  expect(sizes.at(-1)).toBe(sizes[2]);
});

test("Chromium gives the command line's JSON on the page's own thread", async () => {
  const types = { js: "text/javascript", wasm: "application/wasm" };
  const server = await listen(({ url }, response) => {
    if (!readdirSync(join(root, "lib")).includes(url.slice(1))) return response.end("<!doctype html>");
    response.writeHead(200, { "content-type": types[url.split(".")[1]] }).end(readFileSync(join(root, "lib", url)));
  });
  const browser = await launch("chromium");
  try {
    const { page } = await browser.open(server.origin);
    // As text, because Vitest would rewrite the import.
    const found = await page.evaluate(`import("/blocktide.js").then(async ({ read, fitGroups, fitRoles }) => {
      const events = await read(new File([${JSON.stringify(csv)}], "events.csv"));
      const fits = [fitGroups(events), fitRoles(events, { roles: 3, step: "changes" })];
      await Promise.all(fits.map((fit) => fit.result));
      return fits.map((fit) => fit.json() + "\\n");
    })`);
    expect(found).toEqual([
      commandLine("tricluster", file),
      commandLine("roles", file, "--roles", 3, "--step", "changes"),
    ]);
  } finally {
    await browser.close();
    server.close();
  }
});

test("a fit of roles that memory cannot hold is refused before it starts, with its cure", async () => {
  const ring = Array.from({ length: 205_000 }, (_, at) => `a${at},a${(at + 1) % 205_000}`);
  const many = await read(`source,target\n${ring.join("\n")}`, { direction: "directed" });
  const fitting = fitRoles(many, { roles: 24, held_out: true, log_likelihood: true });
  await expect(fitting.result).rejects.toThrow(/would need \d+ MB.*without the held-out test/);
  many.free();
});
