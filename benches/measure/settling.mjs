// Times whatever a user does on the page, from the click to the last thing that it sets off.

/** The page is taken to have settled once nothing is marked busy, and it and its worker have done nothing for this long. */
const QUIET_MS = 500;

/** Runs in the page. */
function watch() {
  const moments = (window.moments = {});
  const note = () => requestAnimationFrame(() => setTimeout(() => (moments.last = performance.now())));
  for (const type of ["click", "change", "input"]) {
    document.addEventListener(type, () => (moments.first ??= performance.now()), { capture: true });
  }
  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(note).observe(document.body, changes);
  new PerformanceObserver(note).observe({ type: "longtask" });
}

/** Runs in the page. */
const isActive = (quiet) =>
  document.querySelector("[aria-busy=true]") !== null || performance.now() - moments.last < quiet;

/** Gives a function that does `act` and returns its seconds. */
export async function stopwatch({ page }) {
  await page.evaluate(watch);
  async function settle() {
    do {
      await page.waitForTimeout(QUIET_MS / 2);
      // A worker answers only between two pieces of work.
      for (const worker of page.workers()) await worker.evaluate(() => {}).catch(() => {});
      await page.waitForTimeout(QUIET_MS / 2);
    } while (await page.evaluate(isActive, QUIET_MS));
  }
  return async (act) => {
    await settle();
    await page.evaluate(() => void (moments.first = undefined));
    await act();
    await settle();
    const alert = await page.evaluate(() => document.querySelector("[role=alert]")?.textContent);
    if (alert) throw new Error(alert);
    return page.evaluate(() => (moments.last - moments.first) / 1000);
  };
}
