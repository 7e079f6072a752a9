// Times a fit in the built page, as a user meets it.
import { until } from "../../tests/browser/harness.mjs";

/** A new tab keeps the browser busy for a while, which has passed before a person can choose a file. */
const SETTLING_MS = 1000;

/** Runs in the page. `window.watched` gives the moments of the next file's fit, in milliseconds since 1970. */
function watch() {
  const now = () => performance.timeOrigin + performance.now();
  const PICTURE = ".matrix canvas, .tiles canvas";
  const [moments, tasks] = [{}, []];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(now()))));
  document.addEventListener("change", () => (moments.chosen ??= now()), { capture: true });

  window.watched = new Promise((resolve, reject) => {
    async function end() {
      moments.done = now();
      await painted();
      await painted();
      // A fit can end before its figure has been laid out.
      if (document.querySelector(PICTURE)) moments.pictured ??= now();
      const durations = [...tasks, ...observer.takeRecords()].map((task) => task.duration);
      resolve({ ...moments, pictured: await moments.pictured, longestTask: Math.max(0, ...durations) });
    }
    const changes = new MutationObserver(() => {
      // Answered in the task that asks, so no waiting is counted. The second reading is.
      [...document.querySelectorAll(".question button")].find((each) => each.textContent.startsWith("Yes"))?.click();
      if (document.querySelector(PICTURE)) moments.pictured ??= painted();
      const alert = document.querySelector("[role=alert]");
      if (alert) reject(new Error(alert.textContent));
      if (!document.querySelector("[role=status]").textContent.startsWith("Done")) return;
      changes.disconnect();
      void end();
    });
    changes.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}

/** Runs in the worker. */
function marks(name) {
  const entries = performance.getEntriesByName(name);
  return entries.map(({ startTime, detail }) => ({ at: performance.timeOrigin + startTime, detail }));
}

/** With the worker idle, as it is once a person has found their file or read the groups. */
async function readyWorker(app, lens = "groups") {
  const worker = await until(() => app.page.workers()[0], "the worker");
  await until(async () => (await worker.evaluate(marks, `rehearsed ${lens}`)).length > 0, "the core");
  await app.page.waitForTimeout(SETTLING_MS);
  return worker;
}

/** The core's reading of one file in a fresh page: its `seconds`, the `rows` that it kept, and its `peakBytes`. */
export async function readInBrowser(openPage, path) {
  const app = await openPage();
  try {
    const worker = await readyWorker(app);
    await app.choose(path);
    await app.page.waitForSelector(".strip, .question, [role=alert]", { timeout: 0 });
    if (!(await app.text(".strip"))) throw new Error(await app.text(".question h1, [role=alert]"));
    const [[began], [ended]] = [await worker.evaluate(marks, "reading"), await worker.evaluate(marks, "read")];
    return { seconds: (ended.at - began.at) / 1000, ...ended.detail };
  } finally {
    await app.close();
  }
}

/**
 * One fit at the default effort, which has one worker, in a fresh page that has finished loading. Times are seconds
 * from the choice of the file. `longestTask` is zero if none reached the 50 ms from which browsers report them.
 * `query` goes into the page's address, and chooses the tab and the settings.
 */
export async function runInBrowser(openPage, path, query) {
  const app = await openPage(`?${new URLSearchParams(query)}`);
  try {
    const worker = await readyWorker(app, query.view);
    await app.page.evaluate(watch);
    await app.choose(path);
    const { chosen, pictured, done, longestTask } = await app.page.evaluate(() => window.watched);
    const since = (moment) => (moment - chosen) / 1000;
    const costs = await worker.evaluate(marks, "cost");
    // The worker answers in order, so by now it has also worked out what the page asks for once a fit has ended.
    const json = await app.download();
    const memory = await worker.evaluate(marks, "memory");
    return {
      seconds: since(done),
      firstPicture: since(pictured),
      longestTask: longestTask / 1000,
      peakBytes: memory.at(-1).detail,
      costs: costs.map(({ at, detail }) => ({ seconds: since(at), cost: detail })),
      json,
    };
  } finally {
    await app.close();
  }
}
