// Saved analyses, saved pages, results from the command line, and work that is kept on the device.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { BROWSERS, commandLine, root } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const others = BROWSERS.slice(1).map((name) => useSession(name));
const table = commandLine(
  ..."simulate planted --events 600 --nodes 12 --groups 3 --intervals 2 --noise 0.1".split(" "),
);
const places = ["id,lat,lon", ...Array.from({ length: 9 }, (_, at) => `n0${at + 1},${45 + at},${at % 4}`)].join("\n");
const fixture = (name) => join(root, "tests/fixtures", name);
const SAVED = "Done: this is the saved result.";

/** Both lenses fitted, with a group renamed and its page open. */
async function work(options) {
  const app = await session.open({ path: "?view=roles&roles=2", ...options });
  await app.choose(session.write("events.csv", table), session.write("nodes.csv", places));
  await app.done();
  const roles = JSON.parse(await app.download());
  await app.press("Groups");
  await app.press("One group");
  await app.page.click(".group-heading .rename");
  await app.page.keyboard.type("</script>Crew\n");
  return { app, roles, groups: await app.download() };
}

async function expectWork(app, { groups, roles }, withEvents) {
  await eventually(() => app.text(".group-heading bdi")).toBe("</script>Crew");
  expect([await app.status(), await app.download()]).toEqual([SAVED, groups]);
  await app.press("Roles");
  await eventually(() => app.text(".finding-list li")).toBeTruthy();
  await eventually(() => app.status()).toBe(SAVED);
  const [{ next_links: nextLinks, ...withoutNextLinks }, reopened] = [roles, JSON.parse(await app.download())];
  expect(reopened).toMatchObject({ ...withoutNextLinks, surprising_links: withEvents ? roles.surprising_links : [] });
  expect(reopened.next_links).toEqual(withEvents ? nextLinks : undefined);
  expect((await app.text(".view-bar nav")).includes("Network")).toBe(withEvents);
}

test("a saved page works from disk with no network, and has the events only if asked", async () => {
  const made = await work();
  await made.app.press("Share");
  const bare = pathToFileURL(session.write("bare.html", await made.app.download("Save as a web page"))).href;
  const parts = unzipSync(await made.app.download("Save the analysis", null));
  expect(Object.keys(parts).sort()).toEqual(["analysis.json", "check", "groups.json", "outline.json", "roles.json"]);
  await made.app.page.getByLabel("Include the events").check();
  const whole = pathToFileURL(session.write("whole.html", await made.app.download("Save as a web page"))).href;

  for (const other of others) {
    await expectWork(await other.open({ url: bare }), made, false);
    await expectWork(await other.open({ url: whole }), made, true);
  }
  for (const [url, withEvents] of [
    [bare, false],
    [whole, true],
  ]) {
    const app = await session.open({ url, offline: true });
    await expectWork(app, made, withEvents);
    await eventually(() => app.text(".contents")).toContain(
      withEvents ? "the whole table of events" : "does not hold the events",
    );
    for (const lens of ["Roles", "Groups"]) {
      await app.press(lens);
      for (const view of await app.page.locator(".view-bar nav button").all()) await view.click();
    }
    await app.press("Map");
    await eventually(() => app.saved("map", "SVG")).toMatch(/ d="[^"]{5000}/);
    await app.page.getByRole("slider", { name: "Detail" }).press("Home");
    await eventually(() => app.text(".kept .note")).toContain("1 × 1 groups");
    expect(await app.page.getByRole("alert").count()).toBe(0);
    if (withEvents) {
      await app.press("Keep searching");
      await app.waitForStatus(/searching on/);
    }
  }
});

test("an analysis and results of version 1 open without fitting, alone or with their table", async () => {
  const app = await session.open();
  await app.choose(fixture("analysis-1.blocktide"));
  await eventually(() => app.text(".group-heading bdi")).toBe("Crew");
  await app.press("Roles");
  await eventually(() => app.text(".finding")).toMatch(/^12 actors share 2 roles/);
  await eventually(() => app.status()).toBe(SAVED);

  for (const [lens, tables] of [
    ["groups", []],
    ["roles", []],
    ["groups", [table]],
    ["roles", [table]],
  ]) {
    const again = await session.open();
    await again.choose(fixture(`${lens}-1.json`), ...tables.map((text) => session.write("events.csv", text)));
    expect(await again.done()).toBe(SAVED);
    expect(JSON.parse(await again.download())).toMatchObject(
      JSON.parse(readFileSync(fixture(`${lens}-1.json`), "utf8")),
    );
    await again.page.locator(".finding-list li").first().waitFor();
    await eventually(() => again.page.getByRole("button", { name: "Replay" }).count()).toBe(tables.length);
  }
});

test("a damaged, newer or mismatched file gets a plain message", async () => {
  const [archive, result] = [
    readFileSync(fixture("analysis-1.blocktide")),
    readFileSync(fixture("groups-1.json"), "utf8"),
  ];
  const app = await session.open();
  for (const [files, message] of [
    [{ "a.blocktide": archive.subarray(0, 900) }, /damaged/],
    [{ "a.blocktide": zipSync({ "analysis.json": strToU8('{"format":2}') }) }, /newer Blocktide/],
    [{ "a.blocktide": zipSync({ ...unzipSync(archive), "outline.json": strToU8("{}") }) }, /damaged/],
    [{ "a.json": result.slice(0, 500) }, /not a whole Blocktide result/],
    [{ "a.json": result.replace('"format":1', '"format":2') }, /newer Blocktide/],
    [{ "a.json": result, "b.csv": table.replaceAll("n01", "other") }, /not of this table/],
  ]) {
    await app.choose(...Object.entries(files).map(([name, contents]) => session.write(name, contents)));
    await eventually(() => app.text("[role=alert]")).toMatch(message);
  }
});

test("work survives a reload on this device, until one button forgets it", async () => {
  const made = await work();
  const { app } = made;
  const stored = () =>
    app.page.evaluate(async () => {
      const answer = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const base = await answer(indexedDB.open((await indexedDB.databases())[0].name));
      return answer(base.transaction("work").objectStore("work").getAll());
    });
  await eventually(
    async () => (await stored()).some((each) => each.names) && (await stored()).some((each) => each.results?.groups),
  ).toBe(true);
  await app.page.reload();
  await expectWork(app, made, true);

  await app.page.goto(session.url());
  await app.press("Go on with");
  expect(await app.done()).toBe(SAVED);
  await app.press("Forget");
  await eventually(() => app.text(".kept-note")).toContain("Nothing is kept");
  await app.press("Replay");
  await app.press("Play");
  await app.done();
  await app.page.reload();
  await app.page.locator(".drop-zone").waitFor();
  expect(await stored()).toEqual([]);
});

test("blocked storage is said plainly, and costs nothing else", async () => {
  const app = await session.open();
  await app.page.addInitScript(
    () =>
      (IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      }),
  );
  await app.page.reload();
  await app.choose(session.write("events.csv", table));
  await app.done();
  await eventually(() => app.text(".kept-note")).toContain("full or blocked");
});

test("full storage is said plainly, and the result stays", async () => {
  const app = await session.open();
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(session.url()).origin, quotaSize: 1000 });
  await app.choose(session.write("events.csv", table));
  await app.done();
  await eventually(() => app.text(".kept-note")).toContain("full or blocked");
  expect(await app.page.locator(".matrix canvas").first().isVisible()).toBe(true);
});
