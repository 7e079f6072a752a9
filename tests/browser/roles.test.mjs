import { expect, test } from "vitest";
import { commandLine, until } from "./harness.mjs";
import { eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const draw = (args) => commandLine("simulate", "drifting", ...args.split(" "));
const drifting = draw("--actors 60 --steps 5 --persistence 0.8");
const percent = (share) => `${Math.round(100 * share)}%`;
const texts = ({ page }, selector) => page.locator(selector).allTextContents();

/** Opens a table in the Roles tab. `expected` gives the command line's result for it, with further options. */
async function fitted(table, roles = "auto") {
  const app = await session.open({ path: `?view=roles&roles=${roles}` });
  const file = session.write("events.csv", table);
  await app.choose(file);
  await app.page.locator(".view-bar nav button:enabled").nth(1).waitFor();
  return { app, expected: (...options) => JSON.parse(commandLine("roles", file, ...options)) };
}

const choose = ({ page }, label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });

test("roles are described, and an inactive one is grey", async () => {
  const table = draw("--actors 60 --steps 3 --persistence 0.9 --one-role --compatibility 0.8,0,0,0,0.8,0,0,0,0.02");
  const { app, expected } = await fitted(table, 3);
  const { roles } = expected("--roles", 3);
  const inactive = roles.findIndex((role) => role.inactive);
  expect((await texts(app, ".role-list .links")).map((text) => text.toLowerCase())).toEqual(
    roles.map(({ text }) => text),
  );
  await eventually(() => texts(app, ".role-share")).toEqual(roles.map(({ share }) => percent(share)));
  await eventually(() => app.text(".finding")).toContain(`are cliques; Role\u00a0${inactive + 1} is inactive.`);
  const colours = await app.page
    .locator(".memberships .swatch")
    .evaluateAll((all) => all.map((each) => each.style.background.match(/\d+/g).map(Number)));
  expect(colours.map((rgb) => Math.max(...rgb) - Math.min(...rgb) < 20)).toEqual(roles.map((role) => role.inactive));
});

test("roles that are not needed are flagged", async () => {
  const { app, expected } = await fitted(
    draw("--actors 40 --steps 1 --roles 2 --one-role --compatibility 0.9,0.05,0.05,0.9"),
    6,
  );
  const flags = expected("--roles", 6).roles.flatMap((role) =>
    role.empty ? "Empty" : role.duplicate_of === null ? [] : "Duplicate",
  );
  expect(flags).not.toEqual([]);
  await eventually(() => texts(app, ".role-list .flag")).toEqual(flags);
  await eventually(() => app.text(".finding")).toContain("not needed");
});

test("noise has no roles", async () => {
  const { app } = await fitted(draw("--actors 50 --steps 2 --roles 2 --compatibility 0.2,0.2,0.2,0.2"));
  await eventually(() => app.text(".finding")).toMatch(/^No roles beyond chance/);
});

test("the sweep shows each number's score, and a click fits that number", async () => {
  const { app, expected } = await fitted(drifting);
  const { sweep, roles } = expected();
  const scores = sweep.map(({ roles: Roles, bic: Score }) => ({ Roles, Score }));
  await app.press("Checks");
  expect(await app.rows("sweep")).toEqual(scores);
  await eventually(() => app.text(".sweep .note")).toContain(`highest with ${roles.length}. Click`);

  const scene = app.page.locator(".sweep .scene");
  const { width } = await scene.boundingBox();
  await scene.click({ position: { x: (width * (roles.length + 0.5)) / sweep.length, y: 20 } });
  await app.done();
  expect(JSON.parse(await app.download())).toEqual(expected("--roles", roles.length + 1));
  await app.page.locator(".role-checks").waitFor();
  expect(await app.rows("sweep")).toEqual(scores);
  await app.press("Settings");
  await choose(app, "Allow for hubs", "Yes");
  await app.done();
  await app.page.locator(".role-checks").waitFor();
  expect(await app.text(".sweep")).toBeUndefined();
});

test("a sweep that ends at its best says that more roles may fit better", async () => {
  const rows = ["source,target,time"];
  for (let a = 0; a < 140; a++)
    for (let b = 0; b < 140; b++) if (a !== b && a % 14 === b % 14) rows.push(`n${a},n${b},1`, `n${a},n${b},2`);
  const { app } = await fitted(rows.join("\n"));
  const { sweep, roles } = JSON.parse(await app.download());
  expect(roles.length).toBe(sweep.at(-1).roles);
  await app.press("Checks");
  await eventually(() => app.text(".sweep .note")).toContain("more may fit better");
});

test("an evolving compatibility is shown for the chosen snapshot, and is dropped by a model that has none", async () => {
  const { app, expected } = await fitted(drifting, 3);
  await app.press("Settings");
  await choose(app, "Relations of roles", "Change over time");
  await app.done();
  const { compatibility, compatibility_by_time: byTime, times } = expected("--roles", 3, "--evolving");
  const cells = async () => (await app.rows("compatibility")).map((row) => row["Chance of a link"]);
  await app.press("Relations");
  expect(await cells()).toEqual(compatibility.flat());
  await app.page.getByRole("slider", { name: "Snapshot" }).fill("3");
  await eventually(() => app.text(".time-control strong")).toBe(`time ${times[3]}`);
  expect(await cells()).toEqual(byTime[3].flat());

  await choose(app, "Model", "One role each (block model)");
  await app.done();
  expect(JSON.parse(await app.download())).toEqual(expected("--roles", 3, "--model", "sbm"));
});

test("checks come on request, and are off again for the next file", async () => {
  const { app, expected } = await fitted(draw("--actors 30 --steps 2"), 2);
  const result = expected("--roles", 2, "--held-out", "--log-likelihood");
  await app.press("Checks");
  await app.press("Test on hidden links");
  await app.press("Estimate the log-likelihood");
  const { estimate } = result.log_likelihood;
  await eventually(() => app.page.locator(".likelihood strong").textContent()).toContain(
    `−${Math.round(-estimate).toLocaleString("en-US")} ±`,
  );
  await eventually(() => app.text(".held-out strong")).toBe(`${(100 * result.held_out.auc).toFixed(1)}%`);
  expect(JSON.parse(await app.download())).toEqual(result);

  await app.choose(session.write("next.csv", drifting));
  await until(async () => (await app.text(".finding"))?.startsWith("60 actors"), "the next file's roles");
  await app.done();
  expect(JSON.parse(await app.download()).settings).toMatchObject({ held_out: false, log_likelihood: false });
});
