import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { commandLine, root, until } from "./harness.mjs";
import { useSession } from "./session.mjs";

const table = commandLine("simulate", "planted");
const extra = {
  "gallery.json": '{"format":1,"datasets":[{"id":"a","title":"Our class","files":["a.csv"]}]}',
  "a.csv": table,
};
const session = useSession("chromium", extra);
const firefox = useSession("firefox");

test("after one visit all of it runs offline, and an update leaves an open tab alone", async () => {
  const app = await session.open({ serviceWorkers: "allow" });
  await until(() => app.page.evaluate(() => navigator.serviceWorker.controller !== null), "the service worker");

  // A version that has none of the old one's files.
  extra["offline.js"] = readFileSync(join(root, "dist/offline.js"), "utf8").replace(
    /^.*/,
    'const [VERSION, FILES] = ["new", ["./"]];',
  );
  extra["index.html"] = "<h1>The new version</h1>";
  await app.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until(
    () => app.page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null),
    "the update",
  );

  session.unplug();
  await app.page.reload();
  await app.choose(session.write("events.csv", table));
  await app.done();
  expect(JSON.parse(await app.download())).toEqual(
    JSON.parse(commandLine("tricluster", session.write("events.csv", table))),
  );
  await app.press("Examples");
  await app.press("Our class");
  await until(async () => (await app.text(".strip strong")) === "Our class", "the lecturer's data");
  await app.press("Examples");
  await app.press("2.");
  await app.page.locator(".predict button").first().click();
  await app.page.locator(".lesson .scene").first().waitFor();
  await app.page.locator(".formula summary").first().click();
  await app.page.locator(".formula math").first().waitFor();
  expect(await app.page.getByRole("alert").count()).toBe(0);

  const next = app.page;
  await app.page.goto("about:blank");
  await until(
    async () => (
      await next.goto(session.url()),
      (await next.content()).includes("The new version") || void (await next.goto("about:blank"))
    ),
    "the new version",
  );
});

test("in Firefox, the tab of a first visit reads a packed table once the site is out of reach", async () => {
  const app = await firefox.open();
  await until(() => app.page.evaluate(() => performance.getEntriesByName("fetched").length > 0), "the rest");
  firefox.unplug();
  await app.choose(firefox.write("events.csv.gz", gzipSync(table)));
  const outcome = async () => (await app.text("[role=alert]")) ?? (await app.status()).match(/^Done/)?.[0];
  expect(await until(outcome, "the fit")).toBe("Done");
});
