import { expect, test } from "vitest";
import { commandLine, until } from "./harness.mjs";
import { useSession } from "./session.mjs";

const session = useSession("chromium");
// Weak structure, so that the starts end in different places.
const table = commandLine(..."simulate planted --events 9000 --nodes 200 --groups 30 --hubs 1 --noise 0.5".split(" "));
const fitted = (...args) => commandLine("tricluster", ...args).trimEnd();

/** Runs in the page's worker. It counts the pool's workers, and the starts that they bring to an end. */
function pretend({ cores, broken }) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  const pool = (self.pool = { started: 0, alive: 0, ended: 0 });
  self.Worker = class extends Worker {
    constructor(url, options) {
      super(broken ? URL.createObjectURL(new Blob(["throw 1"], { type: "text/javascript" })) : url, options);
      pool.started++;
      pool.alive++;
      this.addEventListener("message", ({ data }) => data.value?.at(-1)?.progress.stop && pool.ended++);
    }
    terminate() {
      pool.alive--;
      super.terminate();
    }
  };
}

async function thorough(machine) {
  const [app, file] = [await session.open(), session.write("events.csv", table)];
  await app.choose(file);
  await app.done();
  const [worker] = app.page.workers();
  await worker.evaluate(pretend, machine);
  await app.press("Settings");
  await app.page.getByLabel("Effort").selectOption("Thorough");
  return { app, file, pool: () => worker.evaluate(() => self.pool) };
}

test.each([
  [1, 0],
  [2, 1],
  [16, 3],
])("with %i cores, a thorough search and its sequel are the command line's", async (cores, further) => {
  const { app, file, pool } = await thorough({ cores });
  await app.done();
  const first = await app.download();
  expect(first).toBe(fitted(file, "--effort", "thorough"));
  expect(await pool()).toMatchObject({ started: further, alive: 0 });
  expect((await pool()).ended).toBeGreaterThanOrEqual(further);

  await app.press("Keep searching");
  await app.waitForStatus(/^Done: searching on/);
  const earlier = session.write("first.json", first);
  expect(await app.download()).toBe(fitted(file, "--effort", "thorough", "--resume", earlier));
  expect((await pool()).ended).toBeGreaterThanOrEqual(2 * further);
});

test("the starts of workers that fail are run all the same", async () => {
  const { app, file, pool } = await thorough({ cores: 4, broken: true });
  await app.done();
  expect(await pool()).toEqual({ started: 3, alive: 0, ended: 0 });
  expect(await app.download()).toBe(fitted(file, "--effort", "thorough"));
});

test("a pool is stepped round by round, and a stop ends its workers", async () => {
  const { app, pool } = await thorough({ cores: 4 });
  await app.done();
  const unbroken = await app.download();
  async function stepThrice() {
    await app.press("Replay");
    await app.waitForStatus(/^Paused at the start/);
    for (const round of [1, 2, 3]) {
      await app.press("Step");
      await app.waitForStatus(new RegExp(`^Paused after ${round} round`));
    }
  }
  await stepThrice();
  await app.press("Play");
  await app.done();
  expect(await app.download()).toBe(unbroken);

  await stepThrice();
  const paused = await app.download();
  expect((await pool()).alive).toBe(3);
  await app.press("Stop");
  await app.done();
  expect(await app.download()).toBe(paused);
  expect((await pool()).alive).toBe(0);
});

test("searching on from a stopped fit says what it gained, and then that there is no more", async () => {
  const [app, file] = [await session.open(), session.write("planted.csv", commandLine("simulate", "planted"))];
  await app.choose(file);
  await app.done();
  await app.press("Replay");
  await app.waitForStatus(/^Paused at the start/);
  await app.press("Stop");
  await app.done();
  const stopped = await app.download();

  await app.press("Keep searching");
  const status = await app.waitForStatus(/^Done: searching on/);
  const better = await app.download();
  expect(better).toBe(fitted(file, "--resume", session.write("stopped.json", stopped)));
  const saved = Math.round(JSON.parse(stopped).cost - JSON.parse(better).cost).toLocaleString("en-US");
  expect(status).toContain(`a better model, which costs ${saved} nats less`);

  await app.press("Keep searching");
  expect(await until(async () => (await app.done()) !== status && app.done(), "the end")).toContain("nothing better");
  expect(JSON.parse(await app.download()).settings.continued).toBe(2);
});

test("a link chooses the seed", async () => {
  const [app, file] = [await session.open({ path: "?seed=7" }), session.write("events.csv", table)];
  await app.choose(file);
  await app.done();
  expect(await app.download()).toBe(fitted(file, "--seed", 7));
});
