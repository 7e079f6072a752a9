// Every view of both lenses, with awkward names, on a phone and on a projector.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { accessFaults, useSession } from "./session.mjs";

const session = useSession("chromium");
const planted = commandLine(..."simulate planted --events 3000".split(" "));
const ids = [
  ...new Set(
    planted
      .split("\n")
      .slice(1)
      .flatMap((row) => row.split(",").slice(0, 2)),
  ),
].filter(Boolean);
const AWKWARD = ["<b>x</b>", "=1+1", "W".repeat(200), "مريم بنت عبد الله"];
const details = [
  "id,label,team,lat,lon",
  ...ids.map((id, at) => [id, AWKWARD[at % 4] + at, AWKWARD[at % 3], 51 + at / 900, (at % 7) / 90].join()),
];

async function faults(app) {
  const markup = await app.page.locator("b", { hasText: /^x$/ }).count();
  return [...(await accessFaults(app)), ...(markup > 0 ? ["a name became markup"] : [])];
}

test.each([
  ["phone, dark", { viewport: { width: 360, height: 740 }, colorScheme: "dark", reducedMotion: "reduce" }],
  ["projector, light", { viewport: { width: 1920, height: 1080 }, colorScheme: "light" }],
])("%s: nothing is amiss in any view, and each figure has a table", async (_, options) => {
  const app = await session.open(options);
  const { page } = app;
  expect(await faults(app)).toEqual([]);
  await app.choose(session.write("events.csv", planted), session.write("nodes.csv", details.join("\n")));
  const tabulated = new Set();
  for (const lens of ["Groups", "Roles"]) {
    await app.press(lens);
    await page.locator(`#tab-${lens.toLowerCase()}[aria-selected=true]`).waitFor();
    await app.done();
    await page.locator(".finding-list li").first().waitFor();
    for (const button of await page.locator(".view-bar nav button").all()) {
      await button.press("Enter");
      await page.locator("#panel :is(.view .scene, .run-list)").first().waitFor();
      expect(await faults(app), `${lens}: ${await button.textContent()}`).toEqual([]);
      for (const name of await page.$$eval("figure:has(> .stage)", (all) => all.map((each) => each.className))) {
        if (tabulated.has(name)) continue;
        tabulated.add(name);
        await app.fromMenu(name, "Show as a table");
        await page.locator(`figure.${name} tbody tr`).first().waitFor();
        expect(await page.locator("td b").count()).toBe(0);
        await app.fromMenu(name, "Show as a figure");
      }
    }
  }
  expect(tabulated.size).toBeGreaterThan(18);
});

test("a figure is saved with its title and legend, as well-formed SVG and as PNG", async () => {
  const app = await session.open();
  await app.choose(session.write("events.csv", planted), session.write("nodes.csv", details.join("\n")));
  await app.press("Map");
  const svg = await app.saved("map", "SVG");
  const { texts, width, foreign } = await app.page.evaluate((text) => {
    const { documentElement: root } = new DOMParser().parseFromString(text, "image/svg+xml");
    const all = [...root.querySelectorAll("text")].map((each) => each.textContent);
    return { texts: all, width: root.getAttribute("width"), foreign: root.querySelectorAll("b, parsererror").length };
  }, svg);
  expect(foreign).toBe(0);
  expect(texts).toEqual(
    expect.arrayContaining([
      await app.text(".map h3"),
      ...(await app.page.locator(".map .key").allTextContents()).filter((key) => !key.includes("WWW")),
    ]),
  );

  const [download] = await Promise.all([app.page.waitForEvent("download"), app.fromMenu("map", "Save as PNG")]);
  const png = readFileSync(await download.path());
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", Math.round(3 * width)]);
});
