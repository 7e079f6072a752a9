// What each file of tests sets up: the site, a browser and a folder for tables.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launch, scratch, serveSite } from "./harness.mjs";

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** For whatever the page shows: it may first have to fetch a view's code, or to ask its worker. */
export const eventually = (look) => expect.poll(look, { timeout: 60_000 });

/** `extra` is as for `serveSite`. A tab fails its test if the page leaves an error uncaught. */
export function useSession(browserName, extra) {
  let site, browser, folder;
  beforeAll(async () => {
    folder = scratch();
    site = await serveSite(extra);
    browser = await launch(browserName);
  });
  afterAll(async () => {
    await browser?.close();
    site?.close();
    folder.remove();
  });
  return {
    write: (name, contents) => folder.write(name, contents),
    url: () => site.url,
    /** The site can no longer be reached. */
    unplug: () => site.close(),
    async open({ path = "", url = site.url + path, expectsErrors = false, ...options } = {}) {
      const app = await browser.open(url, options);
      const errors = [];
      app.page.on?.("pageerror", (error) => errors.push(error.message));
      onTestFinished(async () => {
        await app.close();
        if (!expectsErrors) expect(errors).toEqual([]);
      });
      return app;
    },
  };
}

/** After a fit of roles has broken down, the `groups` JSON is still there, and the roles can be fitted again. */
export async function expectRecovery(app, groups) {
  await app.press("Groups");
  await app.done();
  expect(await app.download()).toBe(groups);
  await app.press("Roles");
  await app.press("Replay");
  await app.press("Play");
  expect(await app.done()).toMatch(/^Done after/);
}

/** What axe finds serious in a part of the page, and whether the page is wider than its window. */
export async function accessFaults({ page }, part = "html") {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe);
  return page.evaluate(async (selector) => {
    const { violations } = await window.axe.run(selector, { resultTypes: ["violations"] });
    const { scrollWidth, clientWidth } = document.documentElement;
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
      .concat(scrollWidth > clientWidth ? "it scrolls sideways" : []);
  }, part);
}
