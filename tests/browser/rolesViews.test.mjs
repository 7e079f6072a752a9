// Each view of the roles, against the result JSON and the table that it came from.
import { greatest, least, mean, range, sum, zip } from "d3-array";
import { expect, test } from "vitest";
import { commandLine, until } from "./harness.mjs";
import { accessFaults, eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const draw = (args) => commandLine("simulate", "drifting", ...args.split(" "));
const drifting = draw("--actors 80 --steps 5 --persistence 0.8");
const links = drifting
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(","));
const percent = (share) => `${Math.round(100 * share)}%`;
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const mixOf = (row) => [1, 2, 3].map((role) => row[`Role ${role}`]);
const texts = async ({ page }, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => text.replaceAll("\u00a0", " "));
const slider = ({ page }) => page.getByRole("slider", { name: "Snapshot" });
const settled = ({ page }) => page.locator(".finding-list li").first().waitFor();

async function fitted(table, roles, options) {
  const app = await session.open({ path: `?view=roles&roles=${roles}`, ...options });
  await app.choose(session.write("events.csv", table));
  await settled(app);
  return { app, result: JSON.parse(await app.download()) };
}

async function show({ page }, view) {
  await page.locator(".view-bar").getByRole("button", { name: view, exact: true }).click();
  await page.locator(".view .scene").first().waitFor();
}

async function rename({ page }, role, name) {
  await page.locator(".role-list button.rename").nth(role).click();
  await page.keyboard.insertText(name);
  await page.keyboard.press("Enter");
}

test("the small multiples are the memberships, and can be sorted, searched, scrolled and chosen", async () => {
  const { app, result } = await fitted(drifting, 3);
  const { actors, membership, changes } = result;
  const listed = async () => [...new Set((await app.rows("memberships")).map(({ Actor }) => Actor))];
  const rows = await app.rows("memberships");
  expect(rows.map(mixOf)).toEqual(rows.map(({ Actor }, at) => near(membership[at % 5][actors.indexOf(Actor)])));
  const busiest = await listed();
  const degrees = busiest.map((name) => links.filter((link) => link.includes(name)).length);
  expect(degrees).toEqual([...degrees].sort((a, b) => b - a));

  const scene = app.page.locator(".tiles .scene");
  expect(await app.saved("memberships", "SVG")).not.toContain(busiest.at(-1));
  await scene.press("End");
  await until(async () => (await app.saved("memberships", "SVG")).includes(busiest.at(-1)), "the last tile");
  await scene.press("ArrowLeft");
  await scene.press("Enter");
  await eventually(() => app.text(".chosen-actor h3")).toBe(busiest.at(-2));

  await show(app, "Actors");
  await app.press("Change");
  expect((await listed()).slice(0, changes.length)).toEqual(changes.map(({ actor }) => actors[actor]));
  await app.page.getByRole("button", { name: "Role", exact: true }).click();
  const main = (name) => greatest(range(3), (role) => sum(membership, (mixes) => mixes[actors.indexOf(name)][role]));
  const mains = (await listed()).map(main);
  expect(mains).toEqual([...mains].sort());

  await app.page.getByRole("combobox", { name: "Find a name" }).fill("a7");
  const found = await listed();
  expect([...found].sort()).toEqual(actors.filter((name) => name.includes("a7")));
  await scene.hover({ position: { x: 8, y: 35 } });
  await eventually(() => texts(app, "[role=tooltip] > *")).toEqual(
    expect.arrayContaining([found[0], "time 1", `${percent(membership[0][actors.indexOf(found[0])][0])} Role 1`]),
  );
  await scene.click({ position: { x: 8, y: 35 } });
  await eventually(() => app.text(".chosen-actor h3")).toBe(found[0]);
});

test("the findings are true, and lead to an actor's page and to the figures over time", async () => {
  const { app, result } = await fitted(drifting, 3);
  const { actors, membership, changes, compatibility, times } = result;
  const [{ actor, snapshot, amount, from, to }] = changes;
  const name = actors[actor];
  await eventually(() => texts(app, ".finding-list .changed")).toEqual([
    `${name} changed most: ${percent(amount)} of the mix moved at time ${times[snapshot]}, mainly from Role ${from + 1} to Role ${to + 1}.`,
  ]);
  await app.page.click(".finding-list .changed button");
  const fields = [membership, result.membership_low, result.membership_high];
  expect((await app.rows("course")).map(({ Share, Low, High }) => [Share, Low, High])).toEqual(
    range(15).map((at) => near(fields.map((field) => field[Math.floor(at / 3)][actor][at % 3]))),
  );
  const count = (source, target) => links.filter((link) => link[0] === source && link[1] === target).length;
  expect(
    (await app.rows("actor-partners")).map((row) => [row.Partner, row["Links to"], row["Links from"]]).sort(),
  ).toEqual(
    actors.map((other) => [other, count(name, other), count(other, name)]).filter((row) => row[1] + row[2] > 0),
  );
  const chance = ([source, target, time]) => {
    const [a, b] = [source, target].map((end) => membership[time - 1][actors.indexOf(end)]);
    return sum(range(9), (at) => a[at % 3] * compatibility[at % 3][Math.floor(at / 3)] * b[Math.floor(at / 3)]);
  };
  const oddest = least(
    links.filter((link) => link.includes(name)),
    chance,
  );
  await eventually(() => app.text(".surprising li > span")).toBe(
    oddest[0] === name ? `to ${oddest[1]}` : `from ${oddest[0]}`,
  );

  const shares = membership.map((mixes) => range(3).map((role) => mean(mixes, (mix) => mix[role])));
  const trend = greatest(range(3), (role) => Math.abs(shares[4][role] - shares[0][role]));
  expect((await texts(app, ".finding-list .trend"))[0]).toMatch(
    new RegExp(`^Role ${trend + 1} .* from ${percent(shares[0][trend])} .* to ${percent(shares[4][trend])} at time 5`),
  );
  await app.page.click(".finding-list .trend button");
  expect((await app.rows("role-shares")).map(mixOf)).toEqual(shares.map(near));
  const flows = (await app.rows("flows")).filter((row) => row["To snapshot"] === "time 3");
  const total = (end) =>
    [1, 2, 3].map((role) => sum(flows, (row) => (row[end] === `Role ${role}`) * row["Share of all memberships"]));
  expect([total("From"), total("To")]).toEqual([near(shares[1]), near(shares[2])]);
  const moved = mean(
    actors,
    (_, at) => sum(range(3), (role) => Math.abs(membership[2][at][role] - membership[1][at][role])) / 2,
  );
  expect((await app.rows("turnover"))[1]["Share moved"]).toBeCloseTo(moved, 3);
  expect((await app.rows("changes")).slice(0, 20).map(({ Actor }) => Actor)).toEqual(
    changes.map((each) => actors[each.actor]),
  );

  await eventually(() => app.text(".finding-list .relation")).toContain(percent(Math.max(...compatibility.flat())));
  await app.page.click(".finding-list .relation button");
  expect((await app.rows("relation-graph")).map((row) => row["Chance of a link"])).toEqual(compatibility.flat());
  const centred = (role) => membership.flat().map((mix) => mix[role] - mean(shares, (each) => each[role]));
  const dot = (a, b) => sum(zip(centred(a), centred(b)), ([x, y]) => x * y);
  expect((await app.rows("correlations"))[1].Correlation).toBeCloseTo(dot(0, 1) / Math.sqrt(dot(0, 0) * dot(1, 1)), 3);

  await app.press("Checks");
  for (const list of ["missing", "surprising"]) {
    await app.page.click(`.${list} > button`);
    await eventually(() => texts(app, `.${list} li > :first-child`)).toEqual(
      result[`${list}_links`].map(({ source, target }) => `${actors[source]} → ${actors[target]}`),
    );
  }
});

test("the network and the triangle share one time cursor, which plays to the end", async () => {
  const { app, result } = await fitted(drifting, 3);
  await show(app, "Network");
  const centres = async () => (await app.saved("network", "SVG")).match(/cx="\d+" cy="\d+"/g);
  const before = new Set(await centres());
  await slider(app).fill("2");
  expect([new Set(await centres()), before.size]).toEqual([before, 80]);
  expect((await app.rows("network")).map(({ Source, Target }) => [Source, Target, "3"]).sort()).toEqual(
    links.filter((link) => link[2] === "3").sort(),
  );

  await show(app, "Space");
  const rows = await app.rows("space");
  expect(rows.map(mixOf)).toEqual(result.membership[2].map(near));
  expect(rows.map(({ x, y }) => [x, y])).toEqual(
    result.membership[2].map(([a, b, c]) => near([((b - c) * Math.sqrt(3)) / 2, a - (b + c) / 2])),
  );
  await app.page.getByRole("button", { name: "Play the snapshots" }).click();
  await until(async () => (await app.text(".time-control strong")) === "time 5", "the last snapshot");
  await app.page.getByRole("button", { name: "Play the snapshots" }).waitFor();
});

test("a tetrahedron turns by key and by pointer", async () => {
  const { app } = await fitted(draw("--actors 60 --roles 4"), 4);
  await show(app, "Space");
  const [scene, pictures] = [app.page.locator(".space .scene"), [await app.saved("space", "SVG")]];
  await scene.press("Shift+ArrowRight");
  pictures.push(await app.saved("space", "SVG"));
  await scene.dragTo(scene, { sourcePosition: { x: 50, y: 50 }, targetPosition: { x: 150, y: 80 } });
  pictures.push(await app.saved("space", "SVG"));
  expect(new Set(pictures).size).toBe(3);
});

test("the demo's estimates are joined to its truth, and a name and a colour outlast a new fit", async () => {
  const app = await session.open();
  await app.press("Drifting roles");
  await settled(app);
  await show(app, "Space");
  expect(Number((await app.text(".space .legend")).match(/([\d.]+) apart/)[1])).toBeLessThan(0.15);
  const members = await texts(app, ".role-list li:nth-child(2) .strongest button");
  const colour = () =>
    app.page
      .locator(".role-list li")
      .filter({ has: app.page.locator(".role-name", { hasText: "Traders" }) })
      .evaluate(({ style }) => style.borderColor);
  await rename(app, 1, "Traders");
  const before = await colour();
  await eventually(() => app.text(".role-list .links")).toContain("sends to Traders");
  expect(await app.saved("space", "SVG")).toContain(">Traders<");

  await app.press("Settings");
  await app.page.getByLabel("Number of roles", { exact: true }).selectOption({ label: "4" });
  await until(async () => (await app.text(".finding"))?.includes("4 roles"), "the new fit");
  await settled(app);
  const { actors, membership } = JSON.parse(await app.download());
  const role = (await texts(app, ".role-name")).indexOf("Traders");
  expect(mean(membership, (mixes) => mixes[actors.indexOf(members[0])][role])).toBeGreaterThan(0.5);
  expect(await colour()).toBe(before);
  expect(await app.text(".space .legend")).not.toContain("truth");
});

test("odd names stay text and fit a phone in every view, in which axe finds nothing serious", async () => {
  const odd = ["<b>x</b>", "=1+1", "w".repeat(200), "محمد بن عبد الله"];
  const table = draw("--actors 12 --steps 3 --persistence 0.5").replace(/a0([1-4])/g, (_, at) => odd[at - 1]);
  const { app } = await fitted(table, 3, { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  for (const role of [0, 1, 2]) await rename(app, role, odd[role]);
  await eventually(() => texts(app, ".role-name")).toEqual(odd.slice(0, 3));
  expect(await app.saved("memberships", "SVG")).toContain("&lt;b&gt;x&lt;/b&gt;");
  expect(await app.saved("memberships", "CSV")).not.toMatch(/(^|,)"?=1/m);
  await app.page.getByRole("combobox", { name: "Find a name" }).fill("www");
  await app.page.keyboard.press("Enter");
  await eventually(() => app.text(".chosen-actor h3")).toBe(odd[2]);

  for (const view of ["Actors", "Relations", "Space", "Over time", "Network", "One actor", "Checks"]) {
    await (view === "Checks" ? app.press(view) : show(app, view));
    expect([await app.page.locator("#panel b").count(), await accessFaults(app)], view).toEqual([0, []]);
  }
});
