// Lessons 1 to 4, worked through as a student would. What their text claims is held against their figures' tables.
import { greatest, least, mean, sum } from "d3-array";
import { expect, test } from "vitest";
import { until } from "./harness.mjs";
import { accessFaults, eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

async function openLesson(number, options) {
  const app = await session.open({ reducedMotion: "reduce", ...options });
  await app.press(`${number}. `);
  await app.page.waitForSelector("figure canvas");
  return app;
}

const says = (app, selector, pattern) =>
  until(async () => (await app.text(selector))?.match(pattern), `${pattern} in ${selector}`);

async function predict({ page }, answer) {
  await page.getByRole("button", { name: answer }).click();
  const feedback = page.locator(".predict", { hasText: answer }).locator(".feedback");
  await eventually(() => feedback.textContent()).toMatch(/^Yes/);
}

/** The exercise is solved, every formula is typeset, and the whole page is within everyone's reach. */
async function finish({ page }) {
  await page.waitForSelector(".exercise.solved");
  for (const formula of await page.locator(".formula").all()) {
    await formula.locator("summary").click();
    await formula.locator(".lines > :last-child math").waitFor();
  }
  expect(await accessFaults({ page })).toEqual([]);
  expect(await page.locator("[role=alert]").count()).toBe(0);
}

const linkedRows = (row) => `${row["Linked rows"] ?? ""}`.split(" ").filter(Boolean).map(Number);
/** The share of a matrix's ink that is in the blocks on its diagonal. */
const onDiagonal = (rows) =>
  mean(rows.flatMap((row) => linkedRows(row).map((other) => Number(rows[other - 1].Block === row.Block))));
const linksBetween = (rows) => Math.round(((1 - onDiagonal(rows)) * sum(rows, ({ Links }) => Links)) / 2);
const linksOf = (rows) => rows.flatMap((row) => linkedRows(row).map((at) => row.Actor + rows[at - 1].Actor)).sort();

function correlation(rows, a, b) {
  const [xs, ys] = [a, b].map((column) => {
    const middle = mean(rows, (row) => row[column]);
    return rows.map((row) => row[column] - middle);
  });
  return sum(xs, (x, at) => x * ys[at]) / Math.hypot(...xs) / Math.hypot(...ys);
}

test("lesson 1: sorting keeps the links and shows three shapes, and the clubs can be sorted by keyboard", async () => {
  const app = await openLesson(1, { reducedMotion: "no-preference" });
  async function sorted(shape) {
    await app.page.locator(`.sorter-${shape}`).getByRole("button", { name: "Sort", exact: true }).click();
    await says(app, `figure.${shape}-matrix`, /Sorted/);
    return app.rows(`${shape}-matrix`);
  }
  const [shuffled, communities] = [await app.rows("communities-matrix"), await sorted("communities")];
  expect(communities.map(({ Actor }) => Actor)).not.toEqual(shuffled.map(({ Actor }) => Actor));
  expect(linksOf(communities)).toEqual(linksOf(shuffled));
  expect(onDiagonal(communities)).toBeGreaterThan(0.75);

  await predict(app, "In blocks off the diagonal");
  expect(onDiagonal(await sorted("sides"))).toBeLessThan(0.05);

  const all = await sorted("hubs");
  const [hubs, rest] = ["A", "B"].map((block) => all.filter(({ Block }) => Block === block));
  expect(hubs.length).toBeLessThan(all.length / 5);
  expect(mean(rest.flatMap(linkedRows), (row) => Number(row <= hubs.length))).toBeGreaterThan(0.5);

  // As the hint says: swap the two who have the most links across the line.
  for (let swaps = 0; swaps < 6; swaps++) {
    const rows = await app.rows("clubs");
    await says(app, ".exercise .feedback", new RegExp(`(^|With )${linksBetween(rows)} link`));
    if (await app.text(".exercise.solved")) break;
    const pull = (row) => sum(linkedRows(row), (at) => (rows[at - 1].Block === row.Block ? -1 : 1));
    for (const half of [rows.slice(0, 6), rows.slice(6)]) {
      await app.page.mouse.move(0, 0);
      await app.page.focus("figure.clubs .scene");
      for (const key of ["Escape", ...Array(greatest(half, pull).Row).fill("ArrowDown"), "Enter"])
        await app.page.keyboard.press(key);
    }
  }
  await finish(app);
  await says(app, ".exercise .feedback", new RegExp(`With ${linksBetween(await app.rows("clubs"))} link`));
});

test("lesson 2: an edited matrix is recovered, noise has a cliff, and more actors bring the groups back", async () => {
  const app = await openLesson(2, PHONE);
  const before = await app.text("figure.drawn .note");
  await app.page.getByLabel("Chance of a link between A and B").fill("0.2");
  await until(async () => (await app.text("figure.drawn .note")) !== before, "another network");
  await app.press("Recover the groups");
  const [a, b] = await app.rows("estimated");
  for (const error of [a.A - 0.45, a.B - 0.2, b.A - 0.2, b.C - 0.05]) expect(Math.abs(error)).toBeLessThan(0.04);

  await predict(app, "It holds, then collapses");
  await says(app, "figure.noise-curve", /Each dot/);
  const levels = await app.rows("noise-curve");
  for (const { Noise, Correct, Signal, Links } of levels) {
    if (Noise <= 0.5) expect(Correct).toBeGreaterThan(0.95);
    if (Noise >= 0.8) expect(Signal).toBeLessThan(1);
    if (Signal < 1) expect(Correct).toBeLessThan(0.5);
    expect(Links / levels[0].Links).toBeCloseTo(1, 0.7);
  }
  expect(levels).toHaveLength(21);

  await says(app, ".exercise .feedback", /needs more links/);
  await app.page.getByLabel("Actors in each group").fill("250");
  await finish(app);
});

test("lesson 3: a mix is dragged and found, only one prior joins roles, and Marius is the most mixed", async () => {
  const app = await openLesson(3);
  const { page } = app;
  const box = await page.locator("figure.mia .scene").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + 2, { steps: 3 });
  await page.mouse.up();
  await says(app, "figure.mia .note", /Football: 100%/);
  await eventually(async () => (await app.rows("friends")).map(({ Chance }) => Chance)).toEqual([0.8, 0.05, 0.05]);

  await says(app, ".exercise .feedback", /too few friends in theatre/);
  await page.focus("figure.sam .scene");
  for (const key of ["ArrowDown", ...Array(12).fill("ArrowRight")]) await page.keyboard.press(key);
  await page.waitForSelector(".exercise.solved");

  await predict(app, "No, whatever the α");
  const together = async (prior) => {
    await says(app, `figure.prior-${prior} .note`, /\d\.\d\d/);
    return correlation(await app.rows(`prior-${prior}`), "Choir", "Theatre");
  };
  expect(await together("normal")).toBeGreaterThan(0.3);
  for (const alpha of ["5", "0.1"]) {
    for (const club of ["choir", "theatre"]) await page.getByLabel(`α for ${club}`).fill(alpha);
    const isMet = (value) => value < 0 && value > -0.2 === (alpha === "0.1");
    await until(async () => isMet(await together("dirichlet")), "a negative correlation");
  }

  await predict(app, "Marius, torn");
  const cast = await app.rows("cast-web");
  const [valjean, marius, enjolras] = ["Valjean", "Marius", "Enjolras"].map((name) =>
    cast.find(({ Actor }) => Actor === name),
  );
  const purity = (row) => Math.max(...Object.values(row).slice(2));
  expect(greatest(cast, ({ Links }) => Links)).toBe(valjean);
  expect(least([valjean, marius, enjolras], purity)).toBe(marius);
  expect(Math.min(marius["Valjean’s circle"], marius["Enjolras’s circle"])).toBeGreaterThan(0.25);
  expect(purity(valjean)).toBeGreaterThan(0.9);
  expect(mean(cast, (row) => Number(purity(row) > 0.8))).toBeGreaterThan(0.5);
  await finish(app);
});

test("lesson 4: the steps take turns and climb, most starts get stuck, and BIC finds the number of groups", async () => {
  const app = await openLesson(4, PHONE);
  const state = async () => [await app.rows("em-web"), await app.rows("em-chances")];
  const states = [await state()];
  for (const kind of [/^E-step/, /^M-step/]) {
    await app.page.click("[aria-keyshortcuts=S]");
    await says(app, ".stepper p", kind);
    states.push(await state());
  }
  const changed = (at) =>
    states[at].map((part, which) => JSON.stringify(part) !== JSON.stringify(states[at - 1][which]));
  expect([changed(1), changed(2)]).toEqual([
    [true, false],
    [false, true],
  ]);
  await app.page.click("[aria-keyshortcuts=P]");
  await says(app, ".stepper p", /It has stopped/);
  const scores = (await app.rows("em-score")).map(({ Score }) => Score);
  expect(scores).toEqual([...scores].sort((a, b) => a - b));
  // The actors are numbered by community, twelve to each.
  const pies = await app.rows("em-web");
  const mainGroup = (first) =>
    greatest("ABCD", (group) => sum(pies.slice(first, first + 12), (pie) => pie[`Group ${group}`]));
  expect(new Set([0, 12, 24, 36].map(mainGroup)).size).toBe(3);

  await predict(app, "Fewer than half");
  const ends = await app.rows("restarts");
  const best = greatest(ends, ({ Score }) => Score);
  const highest = ends.filter(({ Score }) => Score > best.Score - 1);
  expect(highest.length).toBeLessThan(ends.length / 2);
  expect(ends.filter(({ Correct }) => Correct > 0.95)).toEqual(highest);
  expect(highest).not.toContain(ends[0]);

  const sweep = await app.rows("sweep");
  expect(greatest(sweep, ({ Score }) => Score)).toBe(sweep.at(-1));
  expect(greatest(sweep, ({ BIC }) => BIC).Groups).toBe(5);
  const actors = (await app.rows("sweep-matrix")).length;
  for (const { Groups: k, Score, BIC } of sweep) {
    const price = ((k * (k + 1)) / 4) * Math.log((actors * (actors - 1)) / 2) + ((k - 1) / 2) * Math.log(actors);
    expect(Score - BIC).toBeCloseTo(price, 1);
  }
  for (const [count, feedback] of Object.entries({ 4: /^Too few/, 6: /^Too many/ })) {
    await app.press(count);
    await says(app, ".exercise .feedback", feedback);
  }
  await app.press("5");
  await says(app, ".exercise .feedback", /peaks at 5, and the network was drawn with 5/);
  await finish(app);
});
