// Links, embedding, presenting and a lecturer's own gallery.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { commandLine, listen } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const table = commandLine(
  ..."simulate planted --events 600 --nodes 12 --groups 3 --intervals 2 --noise 0.1".split(" "),
);
const datasets = [{ id: "class", title: "Our class", files: "data/class.csv", options: { direction: "undirected" } }];
const session = useSession("chromium", {
  "gallery.json": JSON.stringify({ format: 1, datasets }),
  "data/class.csv": table,
});
const firefox = useSession("firefox");
const fragment = ({ page }) => new URL(page.url()).hash;
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();

/** What a person would compare. */
const sight = ({ page }) =>
  page.evaluate(() => {
    const parts =
      ".finding, .finding-list li, .view-bar [aria-pressed=true], .view h3, .kept .note, .timeline .note, .differing, [role=alert]";
    return [...document.querySelectorAll(parts)].map((each) => each.textContent);
  });

async function sharedLink(app) {
  await app.press("Share");
  const link = await app.page.getByLabel("Link", { exact: true }).inputValue();
  await app.press("Close");
  return link;
}

test("a link gives the same result and view in a new profile and in Firefox, and Back and Forward retrace it", async () => {
  const app = await session.open();
  await app.press("Planted groups");
  await app.press("Settings");
  await app.page.getByLabel("Seed").fill("7");
  await app.page.keyboard.press("Enter");
  await app.done();
  await app.page.getByRole("slider", { name: "Detail" }).press("ArrowLeft");
  await eventually(() => app.text(".kept .note")).toContain("kept");
  await app.press("One group");
  await app.page.getByLabel("Group", { exact: true }).selectOption({ index: 1 });
  await app.page.click(".group-heading .rename");
  await app.page.keyboard.type("مكتب & <b>\n");
  await app.press("Keep searching");
  await app.waitForStatus(/searching on/);
  await app.page.getByRole("slider", { name: "Detail" }).press("ArrowLeft");
  await eventually(() => app.text(".kept .note")).toContain("kept");
  await app.press("→");

  const [link, json, seen] = [await sharedLink(app), await app.download(), await sight(app)];
  expect(link.length).toBeLessThan(2000);
  expect(seen.join()).toContain("مكتب & <b>");
  await eventually(() => app.page.url()).toBe(link);
  for (const other of [session, firefox]) {
    const again = await other.open({ path: fragment(app) });
    await eventually(() => sight(again)).toEqual(seen);
    expect(await again.download()).toBe(json);
  }

  await app.page.goBack();
  await eventually(() => app.text(".view-bar [aria-pressed=true]")).toBe("Matrix");
  await app.page.goBack();
  await eventually(() => app.page.getByLabel("Seed").inputValue()).toBe("1");
  await app.page.goBack();
  await app.page.locator(".drop-zone").waitFor();
  for (let step = 0; step < 3; step++) await app.page.goForward();
  await eventually(() => sight(app)).toEqual(seen);
});

test("a link of version 1 opens its roles, and says so if it was made from another result", async () => {
  const app = await session.open({ path: fixture("link-1.txt") });
  await eventually(() => app.text(".chosen-actor h3")).toBe("a07");
  await eventually(() => app.text(".finding")).toMatch(/^30 actors share 2 roles, over 3 snapshots/);
  await eventually(() => app.text(".finding-list")).toContain("Night owls");
  // The fixture names the result of the version that made it, so the link to this version's is made afresh.
  const own = new URL(await sharedLink(app)).hash.replace(/v=[^&]*&/, "");
  expect(own).toContain("result=");
  for (const [path, differs] of [
    [own, false],
    [own.replace(/result=\w+/, "result=other"), true],
  ]) {
    const again = await session.open({ path });
    await eventually(() => fragment(again)).toMatch(/^#v=1/);
    expect(await again.page.locator(".differing").count()).toBe(Number(differs));
  }
});

test("a cut, changed, newer or stray link gets a message, and nonsense in its fields does no harm", async () => {
  const whole = fixture("link-1.txt");
  const app = await session.open();
  for (const [link, message] of [
    [whole.slice(0, -9), /cut short or changed/],
    [whole.slice(0, 6), /cut short or changed/],
    [whole.replace("a07", "a08"), /cut short or changed/],
    [whole.replace("v=1", "v=2"), /newer Blocktide/],
    ["#demo=nothing", /no example called “nothing”/],
    ["#simulator=abc", /cut short or changed/],
    ["#data=abc", /damaged/],
  ]) {
    await app.page.goto(session.url() + link);
    await eventually(() => app.page.getByRole("alert").textContent()).toMatch(message);
    await app.press("Dismiss");
  }
  const names = "seed merges max_sources time zoom names node from to groups matrix by against side set".split(" ");
  for (const value of ["-1", "1e999", "999999", "%00", "0_0_0", "__proto__"]) {
    await app.page.goto(`${session.url()}#demo=planted&${names.map((name) => `${name}=${value}`).join("&")}`);
    await eventually(() => fragment(app)).toMatch(/^#v=1.*result=/);
    // That many merges are valid, and leave one cell.
    await eventually(() => app.text(".finding")).toMatch(value === "999999" ? /^1 group/ : /^4 groups/);
  }
});

test("nothing from a dropped file is in the address or in any request, until its owner packs it into a link", async () => {
  const app = await session.open();
  const requests = [];
  app.page.context().on("request", (request) => requests.push(request));
  await app.choose(session.write("secret.csv", table.replaceAll("n0", "secret")));
  await app.done();
  await app.page.getByRole("combobox", { name: "Find a name" }).fill("secret1");
  await app.page.keyboard.press("Enter");
  await app.press("One group");
  await app.page.goBack();
  await eventually(() => app.text(".view-bar [aria-pressed=true]")).toBe("Matrix");
  await app.page.goForward();
  await app.page.locator(".partners .ramp").waitFor();
  const seen = await sight(app);
  await app.press("Share");
  await eventually(() => app.page.locator(".share-dialog").textContent()).toContain(
    "whoever has the link has the data",
  );
  expect(await app.page.locator(".share-dialog input[type=text]").count()).toBe(0);
  await app.press("Put my data in a link");
  const link = await app.page.getByLabel("Link", { exact: true }).inputValue();

  expect(app.page.url()).toBe(session.url());
  expect(await app.page.evaluate(() => JSON.stringify(history.state))).not.toContain("secret");
  const sent = requests.filter((request) => !request.url().startsWith("blob:"));
  expect(sent.length).toBeGreaterThan(0);
  for (const request of sent) {
    expect([request.method(), request.url().slice(session.url().length)]).toEqual([
      "GET",
      expect.stringMatching(/^(assets\/[\w.-]+|gallery\.json)$/),
    ]);
  }
  const other = await session.open({ url: link });
  await eventually(() => sight(other)).toEqual(seen);
});

test("a lecturer's data set is in the gallery, and can be embedded and presented", async () => {
  const app = await session.open();
  await app.press("Our class");
  await app.done();
  expect(JSON.parse(await app.download()).direction).toBe("undirected");
  await app.press("Graph");
  await app.press("Share");
  await app.page.getByText("Embed it").click();
  await app.page.getByLabel("Headline").uncheck();
  const html = await app.page.getByLabel("HTML to embed").inputValue();
  await app.press("Close");

  const elsewhere = await listen((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
  onTestFinished(elsewhere.close);
  const host = await session.open({ url: elsewhere.origin });
  const frame = host.page.frameLocator("iframe");
  await frame.locator(".graph .scene").waitFor();
  const parts = [".timeline", ".finding", ".toolbar", ".view-bar", ".detail", ".brand"];
  expect(await Promise.all(parts.map((part) => frame.locator(part).isVisible()))).toEqual([
    true,
    false,
    false,
    false,
    false,
    false,
  ]);

  const size = () => app.page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  const usual = await size();
  await app.press("Present");
  expect(await size()).toBeGreaterThan(1.2 * usual);
  for (const [key, status] of [
    ["r", /^Paused at the start/],
    ["s", /^Paused after 1 round/],
    ["p", /^Done/],
  ]) {
    await app.page.keyboard.press(key);
    await app.waitForStatus(status);
  }
  await app.page.keyboard.press("Escape");
  expect(await size()).toBe(usual);
});

test("an embedded page opens at the first view that it offers", async () => {
  const app = await session.open({ path: "#demo=planted&embed=headline&views=graph.periods" });
  await app.page.locator("figure.graph").waitFor();
  await eventually(() => app.page.locator(".view-bar nav button").allTextContents()).toEqual(["Periods", "Graph"]);
});

test("a lesson's link holds its answers and controls, and Back returns to it from the explorer", async () => {
  const app = await session.open({ path: "#lesson=6" });
  await app.page.locator(".predict button").first().click();
  await app.page.getByLabel("Multiply every count").press("ArrowRight");
  const titles = ({ page }) => page.locator(".lesson h3, .lesson .dial span").allTextContents();
  await eventually(async () => (await titles(app)).join()).toContain("100 events");
  const again = await session.open({ url: await sharedLink(app) });
  await eventually(async () => [await titles(again), await titles(app)].map(String).reduce((a, b) => a === b)).toBe(
    true,
  );

  await app.page.goto(`${session.url()}#lesson=sandbox`);
  await app.press("Open in the explorer");
  await eventually(() => fragment(app)).toMatch(/result=.*simulator=/);
  await app.page.goBack();
  await eventually(() => app.text(".lesson h1")).toBe("The sandbox");
});

test("names that would make a link too long are left out of it, and the page says so", async () => {
  const app = await session.open({ path: "#demo=planted&groups=group" });
  for (const index of [0, 1, 2, 3]) {
    await app.page.getByLabel("Group", { exact: true }).selectOption({ index });
    await app.page.click(".group-heading .rename");
    const letter = (_, at) => String.fromCharCode(0x4e00 + ((7919 * (200 * index + at) ** 2) % 20_011));
    await app.page.getByLabel("Name", { exact: true }).fill(Array.from({ length: 200 }, letter).join(""));
    await app.page.keyboard.press("Enter");
  }
  await app.press("Share");
  await eventually(() => app.page.locator(".share-dialog").textContent()).toContain("it leaves them out");
  expect((await app.page.getByLabel("Link", { exact: true }).inputValue()).length).toBeLessThan(2000);
});
