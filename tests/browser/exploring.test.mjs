import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const table = commandLine(..."simulate planted --events 12000 --nodes 90 --groups 9 --hubs 1".split(" "));
const ask = (...args) => JSON.parse(commandLine(...args));
const percent = ({ information }) => `${(100 * information).toFixed(1)}%`;
const described = (model) =>
  `${model.shape[0]} × ${model.shape[1]} groups, ${model.shape[2]} periods: ${percent(model)} of the information kept`;

async function explore(events = table) {
  const [app, file] = [await session.open(), session.write("events.csv", events)];
  await app.choose(file);
  await app.done();
  await eventually(() => app.text(".kept .note")).toContain("the full model");
  const json = await app.download();
  return { app, file, json, result: session.write("result.json", json), full: JSON.parse(json) };
}

/** The text of each cell of each row. */
const rows = (app, figure, read = "textContent") =>
  app.page.$$eval(`${figure} tbody tr`, (all, key) => all.map((row) => [...row.cells].map((cell) => cell[key])), read);

test("the slider follows the hierarchy, and the download stays the full model", async () => {
  const { app, json, result, full } = await explore();
  const simpler = ask("simplify", result, "--information", 0.7);
  const slider = app.page.getByRole("slider", { name: "Detail" });
  // A burst of moves, of which only the last may stay on show.
  await slider.evaluate(
    (input, values) => {
      for (const value of values) {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
    },
    [0, 3, 1, simpler.hierarchy.length],
  );
  await eventually(() => app.text(".kept .note")).toBe(described(simpler));
  expect(new Set((await app.rows("matrix")).map((row) => row.From)).size).toBe(simpler.shape[0]);
  expect((await app.rows("kept")).at(-1 - simpler.hierarchy.length)["Information kept"]).toBeCloseTo(
    simpler.information,
  );
  expect(await app.download()).toBe(json);

  await slider.press("Home");
  await eventually(() => app.text(".kept .note")).toContain("1 × 1 groups, 1 period: 0.0%");
  await slider.press("End");
  await eventually(() => app.text(".kept .note")).toBe(
    `${full.shape[0]} × ${full.shape[1]} groups, 4 periods: the full model`,
  );
});

test("limits and a refit keep what the command line's keep", async () => {
  const { app, file, json, result } = await explore();
  await app.press("Limits");
  for (const [label, most] of Object.entries({ "sender groups": "4", "recipient groups": "3", periods: "2" })) {
    await app.page.getByLabel(`Most ${label}`).fill(most);
    await app.page.keyboard.press("Enter");
  }
  const limits = ["simplify", result, "--max-sources", 4, "--max-targets", 3, "--max-intervals", 2];
  const [merged, refitted] = [ask(...limits), ask(...limits, "--refit", file)];
  await eventually(() => app.text(".kept .note")).toBe(described(merged));

  await app.press("Refit at this detail");
  expect(percent(refitted)).not.toBe(percent(merged));
  await eventually(() => app.text(".kept .note")).toBe(
    `${described(refitted)} by refitting, ${percent(merged)} by merging alone`,
  );
  expect(await app.download()).toBe(json);
});

test("newcomers are placed as the command line places them, and the result stays", async () => {
  const [header, ...events] = table.trimEnd().split("\n");
  const newcomer = events[0].split(",")[0];
  const isLater = (row) => row.split(",").slice(0, 2).includes(newcomer);
  const { app, json, result, full } = await explore([header, ...events.filter((row) => !isLater(row))].join("\n"));
  async function place(path) {
    const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.press("Place new nodes")]);
    await chooser.setFiles(path);
  }
  await place(session.write("empty.csv", ""));
  await app.page.locator(".placing [role=alert]").waitFor();

  const later = session.write("later.csv", [header, ...events.filter(isLater), "<b>x</b>,stranger,5"].join("\n"));
  await place(later);
  const wanted = ask("assign", result, later);
  expect(JSON.parse(await app.download("Save the placements"))).toEqual(wanted);
  await eventually(() => app.text(".outcome")).toBe("2 of 4 newcomers in later.csv placed.");
  const { cluster } = wanted.sources.find(({ name }) => name === newcomer);
  const shown = await rows(app, ".placing");
  expect(shown).toContainEqual([`${newcomer} sender`, full.source_details[cluster].name, "100%"]);
  expect(shown).toContainEqual(["<b>x</b> sender", "No known partner", ""]);
  expect(await app.download()).toBe(json);
  await eventually(() => app.page.locator("input[type=file]").count()).toBe(1);
});
