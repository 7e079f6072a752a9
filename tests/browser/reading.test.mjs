import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const planted = commandLine("simulate", "planted");

async function withResult(table = planted, options = {}) {
  const app = await session.open(options);
  await app.choose(session.write("good.csv", table));
  await app.done();
  return app;
}

test.each([
  ["empty", "", /is empty/],
  ["binary", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0, 1]), /is binary/],
  ["one column", "name\nAda\nCharles\n", /only one column/],
  ["no usable row", "source,target,time\nAda,,1\nCharles,,2\n", /No row is usable: no target/],
])("bad input (%s) names its cause and leaves the last result usable", async (_, contents, cause) => {
  const app = await withResult();
  const before = await app.download();
  await app.choose(session.write("bad.csv", contents));
  await eventually(() => app.page.getByRole("alert").textContent()).toMatch(cause);
  await eventually(() => app.text(".strip strong")).toBe("good.csv");
  expect(await app.download()).toBe(before);

  await app.press("Replay");
  await app.press("Play");
  await app.done();
  expect(await app.download()).toBe(before);
});

test.each([
  ["No, they are contacts", "undirected"],
  ["Yes, from the first", "directed"],
])("pairs stored one way round get a question, and “%s” settles it", async (answer, direction) => {
  const rows = planted
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));
  const oneWay = rows.filter(([a, b]) => a !== b).map(([a, b, time]) => [...[a, b].sort(), time].join());
  const app = await session.open();
  await app.choose(session.write("contacts.csv", ["source,target,time", ...oneWay].join("\n")));
  await app.waitForStatus(/^Waiting for your answer/);
  await eventually(() => app.text("h1")).toBe("Does the order of the two names matter?");
  await app.press(answer);
  await app.done();
  expect(JSON.parse(await app.download()).direction).toBe(direction);
});

test("changing a column reads the same file again, and a choice that is refused is put back", async () => {
  const app = await withResult();
  await app.page.locator(".strip summary").click();
  await app.page.getByLabel("Fold time").selectOption({ label: "Onto one day" });
  await eventually(() => app.page.getByRole("alert").textContent()).toContain("Folding needs dates");
  await eventually(() => app.page.getByLabel("Fold time").locator(":checked").textContent()).toBe("No");

  await app.page.getByLabel("Time", { exact: true }).selectOption({ label: "None" });
  await app.page.getByText("no times").waitFor();
  await app.done();
  expect(JSON.parse(await app.download()).shape[2]).toBe(1);
});

test("pasted cells are read, dates are in UTC and English, and names stay text", async () => {
  const app = await session.open({ timezoneId: "Pacific/Honolulu", locale: "de-DE" });
  const cells = "author\treader\tdate\n<b>x</b>\tMary\t1843-01-01\nMary\t<b>x</b>\t1845-03-01\nMary\t\t1845-03-02\n";
  await app.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, cells);
  await app.done();
  await eventually(() => app.text(".strip summary span")).toBe(
    "2 events, 2 authors, 2 readers, Jan 1843 to Mar 1845, 1 row skipped",
  );
  await eventually(() => app.page.locator(".members li").allTextContents()).toContain("<b>x</b>");
});

test("a file in which the guessed columns give no events offers the others", async () => {
  const app = await session.open();
  await app.choose(session.write("odd.csv", "from,to,date,x\na,b,soon,1\nb,a,later,2\nb,c,never,2\n"));
  await eventually(() => app.page.getByRole("alert").textContent()).toContain("unreadable time");
  await app.page.getByLabel("Time", { exact: true }).selectOption({ label: "x" });
  await app.press("Read with these");
  await app.done();
  await eventually(() => app.text(".strip summary span")).toMatch(/^3 events.* 1 to 2/);
});

test("a file that is streamed, with rows too long for what is fetched ahead, is read as on the command line", async () => {
  const rows = Array.from(
    { length: 9000 },
    (_, row) => `a${row % 7},b${row % 5},${row},"${"é\n".repeat(row > 4000 && row < 5000 ? 3000 : 90)}"`,
  );
  const path = session.write("long.csv", `source,target,time,note\r\n${rows.join("\r\n")}`);
  const app = await session.open();
  await app.choose(path);
  await app.done();
  expect(JSON.parse(await app.download())).toEqual(JSON.parse(commandLine("tricluster", path)));
});
