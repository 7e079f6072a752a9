// What the page fetches, and when.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { commandLine, root, until } from "./harness.mjs";
import { eventually, expectRecovery, useSession } from "./session.mjs";

const fetched = new Set();
const replaced = {};
const session = useSession(
  "chromium",
  new Proxy(replaced, { has: (_, name) => fetched.add(name) && name in replaced }),
);

/** As Excel saves it, with accents and dates. */
const table = `\uFEFF${commandLine("simulate", "planted")}`.replace(
  /^(.+),(.+),([\d.]+)$/gm,
  (_, source, target, time) => `Zoë ${source},Zoë ${target},${new Date(16e11 + 864e7 * time).toISOString()}`,
);

/** The page without the timer at which it fetches the rest of the site. */
async function neverIdle(options) {
  const app = await session.open(options);
  await app.page.addInitScript(() => void (window.setInterval = () => 0));
  await app.page.goto("about:blank");
  fetched.clear();
  await app.page.goto(session.url());
  return app;
}

test("the start page and a first fit load at most 1.4 MB, compressed", async () => {
  const app = await neverIdle();
  await app.choose(session.write("events.csv", table));
  await app.done();
  for (const shown of [".finding", ".matrix canvas", ".kept-note"]) await app.page.locator(shown).first().waitFor();
  await eventually(() => app.text(".strip")).toContain("2020");

  const sizes = [...fetched].map((name) => [name, gzipSync(readFileSync(join(root, "dist", name))).length]);
  expect(sizes.filter(([name]) => name.endsWith(".wasm"))).toHaveLength(1);
  expect(
    sizes.reduce((sum, [, size]) => sum + size, 0),
    sizes.join("\n"),
  ).toBeLessThanOrEqual(1_400_000);
});

test("a part of the core that cannot be fetched gets a message, loses nothing, and can be tried again", async () => {
  const app = await neverIdle({ expectsErrors: true });
  await app.choose(session.write("events.csv", table));
  await app.done();
  const groups = await app.download();
  await app.page.locator(".kept-note").waitFor();

  const isRoles = (url) => /roles-.*wasm$/.test(url);
  await app.page.context().route(isRoles, (route) => route.abort());
  await app.press("Roles");
  expect(await until(() => app.text("[role=alert]"), "the message")).toContain("Check the connection");
  await app.page.context().unroute(isRoles);
  await expectRecovery(app, groups);
});

test("a view that cannot be fetched gets a message, and the last view stays", async () => {
  const app = await session.open();
  await app.choose(session.write("events.csv", table));
  await app.page.route("**/assets/FurtherView-*", (route) => route.abort());
  await app.press("Graph");
  expect(await until(() => app.text("[role=alert]"), "the message")).toContain("could not be loaded");
  await eventually(() => app.page.locator("figure.matrix").isVisible()).toBe(true);
});
