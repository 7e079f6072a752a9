// The questions, remedies and choices by which a user corrects the reading of a table.
import { expect, test } from "vitest";
import { until } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const LETTERS =
  "from,to,courier,date\nAda,Bo,Cy,2020-01-01\nBo,Ada,Cy,2020-01-05\nAda,,Cy,2020-01-06\nBo,Di,Cy,2020-01-09\n";

async function given(table) {
  const app = await session.open();
  await app.choose(session.write("table.csv", table));
  return app;
}

async function opened(table) {
  const app = await given(table);
  await app.done();
  await app.page.locator(".strip summary").click();
  await app.page.locator(".preview").waitFor();
  return app;
}

async function reads(app, words) {
  await until(async () => (await app.text(".strip summary span"))?.includes(words), words);
  await app.done();
}

async function type(app, label, text) {
  await app.page.getByLabel(label, { exact: true }).fill(text);
  await app.page.keyboard.press("Enter");
}

test.each([
  ["The day", "1 Feb 2020 to 3 Apr 2020"],
  ["The month", "2 Jan 2020 to 4 Mar 2020"],
])("dates that can be read in two ways get a question, and “%s” settles it", async (answer, span) => {
  const app = await given("from,to,date\nAda,Bo,01/02/2020\nBo,Ada,03/04/2020\n");
  await app.press(answer);
  await reads(app, span);
});

test.each([
  ["When it happened", /^3 events.*time 2 to 7/],
  ["How many times", /^14 events.*no times/],
  ["Something else", /^3 events.*no times/],
])("numbers without a header get a question, and “%s” settles it", async (answer, reading) => {
  const app = await given("Ada,Bo,7\nBo,Ada,2\nAda,Cy,5\n");
  await app.press(answer);
  await app.done();
  await eventually(() => app.text(".strip summary span")).toMatch(reading);
});

test("each remedy takes one click, and so does undoing it", async () => {
  const days = Array.from({ length: 28 }, (_, day) => `2020-01-${String(day + 1).padStart(2, "0")}`);
  const faults = ["Ada,Bo,2020-01-01", "Cy,Cy,2020-01-02", "Cy,Cy,2020-01-03"];
  const strays = ["Ada,Bo,1970-01-01", "Ada,Bo,1970-01-02", "Ada,Bo,1970-01-03"];
  const usual = days.flatMap((day) => [`Ada,Bo,${day}`, `Bo,Ada,${day}`, `Bo,Cy,${day}`]);
  const app = await given(["from,to,date", ...usual, ...faults, ...strays].join("\n"));
  for (const [remedy, left, undo] of [
    ["Count each once", 89, "Count them all"],
    ["Leave out self-links", 88, "Put self-links back"],
    ["Leave out stray dates", 87, "Use all times"],
  ]) {
    await app.press(remedy);
    await reads(app, `${left} events`);
    await app.press(undo);
    await reads(app, "90 events");
  }
});

test("skipped rows are accounted for, and can be downloaded", async () => {
  const app = await opened(LETTERS);
  await eventually(() => app.text(".row-account h3")).toBe("4 rows read = 3 kept + 1 skipped");
  await eventually(() => app.text(".row-account p")).toBe("1 row skipped: no target (line 4).");
  expect(await app.download("Download the skipped rows")).toContain("table.csv,4,no target,Ada,,Cy,2020-01-06");
});

test("the preview marks the columns in use, and follows a change", async () => {
  const app = await opened(LETTERS);
  const marked = () => app.page.locator(".preview th.used").allTextContents();
  await eventually(() => marked()).toEqual(["Source from", "Target to", "Time date"]);
  await app.page.getByLabel("Target", { exact: true }).selectOption({ label: "courier" });
  await reads(app, "4 events");
  await eventually(() => marked()).toEqual(["Source from", "Target courier", "Time date"]);
});

test("rare names and early events can be left out, and a range with no rows is put back", async () => {
  const app = await opened(LETTERS);
  await type(app, "Fewest events for a name", "2");
  await reads(app, "2 events");
  await type(app, "Fewest events for a name", "");
  await reads(app, "3 events");
  await type(app, "From", "2020-01-03");
  await reads(app, "5 Jan 2020 to 9 Jan 2020");
  const before = await app.download();
  await type(app, "From", "2021-01-01");
  await eventually(() => app.page.getByRole("alert").textContent()).toContain("outside the range of time");
  await eventually(() => app.page.getByLabel("From", { exact: true }).inputValue()).toBe("2020-01-03");
  expect(await app.download()).toBe(before);
});

test("clock times without a date are shown as such", async () => {
  const app = await opened("from,to,time\nAda,Bo,09:05\nBo,Ada,17:30\n");
  await eventually(() => app.text(".strip summary span")).toContain(", 09:05 to 17:30,");
});

test("a table of details gives labels, and the page says what did not match", async () => {
  const app = await opened(LETTERS);
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.press("Add a table of details")]);
  await chooser.setFiles(session.write("people.csv", "id,label\nAda,Ada Lovelace\nBo,Bo Peep\nZed,Nobody\n"));
  await app.page.getByText("Details found for 2 of 3 names").waitFor();
  await app.done();
  await eventually(() => app.text(".node-details")).toMatch(/No details for 1 name: Di\.1 id in no event: Zed\./);
  await eventually(() => app.page.locator(".members li").allTextContents()).toContain("Ada Lovelace");
  await eventually(() => app.page.locator("input[type=file]").count()).toBe(1);
});

test("a cancelled reading leaves the last result, and the same file can then be read", async () => {
  const app = await opened(LETTERS);
  const before = await app.download();
  const large = session.write("large.csv", `from,to\n${"Ada,Bo\nBo,Ada\n".repeat(200_000)}`);
  // Pressed in the task that shows the button, so that the reading cannot end first.
  await app.page.evaluate(() => {
    const changes = new MutationObserver(() => {
      const button = [...document.querySelectorAll("button")].find((each) => each.textContent === "Cancel reading");
      if (!button) return;
      changes.disconnect();
      button.click();
      window.cancelled = true;
    });
    changes.observe(document.body, { subtree: true, childList: true });
  });
  await app.choose(large);
  await until(() => app.page.evaluate(() => window.cancelled), "the button");
  await app.done();
  await until(() => app.page.workers().length === 1, "the reader to end");
  await eventually(() => app.text(".strip strong")).toBe("table.csv");
  expect(await app.download()).toBe(before);

  await app.choose(large);
  await reads(app, "400,000 events");
  expect(await app.download()).not.toBe(before);
});
