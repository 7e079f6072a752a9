import { describe, expect, test } from "vitest";
import { BROWSERS, commandLine } from "./harness.mjs";
import { useSession } from "./session.mjs";

const planted = commandLine("simulate", "planted", "--events", 6000, "--nodes", 120, "--groups", 9, "--hubs", 1);
const bursty = commandLine("simulate", "bursty", "--turning-point");
const drifting = commandLine("simulate", "drifting", "--actors", 50, "--steps", 4, "--persistence", 0.9);

/** Gives the setting with a label a value, or the option with that text. */
function set({ page }, label, value) {
  return page.evaluate(
    ([name, text]) => {
      const { control } = [...document.querySelectorAll("label")].find((each) => each.textContent === name);
      control.value = control.options ? [...control.options].find((option) => option.text === text).value : text;
      control.dispatchEvent(new Event("change", { bubbles: true }));
    },
    [label, value],
  );
}

describe.each(BROWSERS)("%s saves the very text that the command line prints", (browser) => {
  const session = useSession(browser);

  test.each([
    ["Groups", "by default", planted, {}, "tricluster"],
    [
      "Groups",
      "from several starts",
      planted,
      { Seed: "7", Effort: "Thorough" },
      "tricluster --seed 7 --effort thorough",
    ],
    ["Groups", "of bursty events", bursty, {}, "tricluster"],
    [
      "Groups",
      "under the robust criterion, from several starts",
      planted,
      { Criterion: "Robust: allows for bursts", Effort: "Thorough" },
      "tricluster --criterion robust --effort thorough",
    ],
    ["Roles", "by default", drifting, {}, "roles"],
    ["Roles", "of bursty events", bursty, {}, "roles"],
    [
      "Roles",
      "cut at the turning points",
      planted,
      { Seed: "7", "Number of roles": "3", "Each snapshot": "The periods of Groups", Model: "Dynamic (dMMSB)" },
      "roles --seed 7 --roles 3 --step changes --model dmmsb",
    ],
    [
      "Roles",
      "with hubs, evolving relations and a numeric step",
      drifting,
      {
        "Number of roles": "3",
        "Allow for hubs": "Yes",
        "Relations of roles": "Change over time",
        "Each snapshot": "A fixed length",
        Length: "2",
      },
      "roles --roles 3 --hubs yes --evolving --step 2",
    ],
  ])("for %s %s", async (tab, _, table, settings, command) => {
    const app = await session.open();
    const file = session.write("events.csv", table);
    await app.choose(file);
    await app.press(tab);
    await app.press("Settings");
    for (const [label, value] of Object.entries(settings)) await set(app, label, value);
    await app.done();
    expect(await app.download()).toBe(commandLine(...command.split(" "), file).trimEnd());
  });
});
