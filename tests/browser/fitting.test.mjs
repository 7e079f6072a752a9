import { expect, test } from "vitest";
import { commandLine, until } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const planted = commandLine("simulate", "planted");
const picture = ({ page }) =>
  page
    .locator(".view .main canvas")
    .first()
    .evaluate((canvas) => canvas.toDataURL());

test("a dropped file is fitted at once, and the page shows it as it goes", async () => {
  const app = await session.open();
  const table = commandLine(
    "simulate",
    "planted",
    "--events",
    600_000,
    "--nodes",
    3000,
    "--groups",
    100,
    "--intervals",
    8,
  );
  await app.page.evaluate((text) => {
    window.findings = new Set();
    const note = () => window.findings.add(document.querySelector(".finding")?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "large.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, table);
  await app.done();

  const findings = await app.page.evaluate(() => [...window.findings].filter(Boolean));
  const { shape } = JSON.parse(await app.download());
  expect(findings.length).toBeGreaterThan(1);
  expect(shape.slice(0, 2)).toEqual([100, 100]);
  await eventually(() => app.text(".finding")).toMatch(/^1\d groups of senders and 1\d of recipients are shown/);
  await eventually(() => app.text(".strip summary")).toContain("600,000 events, 3,000 senders, 3,000 recipients");
  await eventually(() => app.page.getByRole("status").count()).toBe(1);
});

test("a replay steps round by round, and a stop keeps the best so far", async () => {
  const app = await session.open();
  await app.choose(session.write("planted.csv", planted));
  await app.done();
  await app.press("Replay");
  await app.waitForStatus(/^Paused at the start/);
  const first = await picture(app);
  for (const round of [1, 2, 3]) {
    await app.press("Step");
    await app.waitForStatus(new RegExp(`^Paused after ${round} round`));
  }
  expect(await picture(app)).not.toBe(first);
  await app.press("Stop");
  expect(await app.done()).toContain("you stopped it after 3 rounds");

  const { cost, null_cost: nullCost } = JSON.parse(await app.download());
  expect(cost).toBeLessThan(nullCost);
  expect(await app.saved("cost", "SVG")).toContain(`${Math.round(cost).toLocaleString("en-US")} at round 3`);
});

test("roles can be stepped, and stepping does not change where they end", async () => {
  const app = await session.open();
  await app.press("Drifting roles");
  await app.done();
  await eventually(() => app.text(".finding")).toMatch(/^100 actors share 3 roles, over 10 snapshots\./);
  const [unbroken, last] = [await app.download(), await picture(app)];

  await app.press("Replay");
  const paused = await app.waitForStatus(/^Paused/);
  expect(await picture(app)).not.toBe(last);
  await app.press("Step");
  await until(async () => (await app.waitForStatus(/^Paused/)) !== paused, "the next round");
  await app.press("Play");
  await app.done();
  expect(await app.download()).toBe(unbroken);
});

test("a pause holds a running fit", async () => {
  const app = await session.open();
  await app.press("Drifting roles");
  await app.done();
  await app.press("Replay");
  await app.waitForStatus(/^Paused/);
  // Both presses are made at once, so that no machine is quick enough to finish between them.
  await app.page.evaluate(() => {
    const button = document.querySelector(".toolbar .controls button");
    new MutationObserver((_, observer) => {
      observer.disconnect();
      button.click();
      window.pressedPause = true;
    }).observe(button, { subtree: true, childList: true, characterData: true });
    button.click();
  });
  await until(() => app.page.evaluate(() => window.pressedPause), "the pause");
  await app.waitForStatus(/^Paused/);
  expect(await app.download()).toBe(await app.download());
  await eventually(() => app.status()).toMatch(/^Paused/);
});

test("the keyboard chooses a period and a block, and the page shows what the result holds for them", async () => {
  const app = await session.open();
  await app.choose(session.write("planted.csv", planted));
  await app.done();
  const result = JSON.parse(await app.download());
  await app.page.locator(".kept").waitFor();
  for (const key of ["End", "ArrowLeft"]) await app.page.press(".timeline .scene", key);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await app.page.press(".matrix .scene", key);
  await app.page.getByText("The chosen block").waitFor();

  await eventually(() => app.text(".timeline .note")).toMatch(/^Period 3 of 4/);
  for (const _ of await app.page.locator(".members .more").all())
    await app.page.locator(".members .more button").first().click();
  const lists = await app.page.locator(".members ul").all();
  const [sources, targets] = await Promise.all(lists.map((list) => list.locator("li").allTextContents()));
  const row = result.source_clusters.findIndex((members) => members.join() === sources.join());
  const column = result.target_clusters.findIndex((members) => members.join() === targets.join());
  const [, , , events] = result.cells.find(([i, j, period]) => i === row && j === column && period === 2);
  await eventually(() => app.text(".selection h3")).toBe(`The chosen block: ${events} events`);
});

test("noise is said to have no structure", async () => {
  const app = await session.open();
  await app.choose(session.write("noise.csv", commandLine("simulate", "planted", "--noise", 1)));
  await app.done();
  await eventually(() => app.text(".finding")).toBe("No structure beyond chance.");
});

test("the flights load from the site itself, and are named in their own words", async () => {
  const app = await session.open();
  await app.press("US flights");
  await app.done();
  await eventually(() => app.text(".strip summary")).toMatch(
    /200,000 events, \d+ origins, \d+ destinations, .*0 rows skipped/,
  );
  await eventually(() => app.text(".finding")).toMatch(/differs across \d+ periods of the day/);
  await eventually(() => app.text(".credit")).toContain("Bureau of Transportation Statistics");
});
