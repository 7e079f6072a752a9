// The other origin is a second local server of the test's own, which notes what reaches it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, listen, root, until } from "./harness.mjs";
import { useSession } from "./session.mjs";

const extra = {
  "unguarded.html": readFileSync(join(root, "dist/index.html"), "utf8").replace(/<meta http-equiv[^>]*>/, ""),
  "probe.js": `onmessage = ({ data }) => fetch(data).then(() => "sent", () => "blocked").then((s) => postMessage(s));`,
};

async function otherOrigin() {
  const seen = [];
  const server = await listen((request, response) => {
    seen.push(request.url);
    response.writeHead(200, { "access-control-allow-origin": "*" }).end();
  });
  onTestFinished(server.close);
  return { origin: server.origin, seen };
}

const send = (url) =>
  fetch(url).then(
    () => "sent",
    () => "blocked",
  );

function sendFromBlobWorker(url) {
  const starter = new Blob([`import "${new URL("probe.js", location.href)}";`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(starter), { type: "module" });
  worker.postMessage(url);
  return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
}

/** A paused thorough search holds its pool open. */
async function sendFromPool(page, url) {
  const own = await until(() => page.workers()[0], "the worker");
  await own.evaluate(() => void Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  await page.getByText("Planted groups").click();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Effort").selectOption("Thorough");
  await page.getByText(/^Done/).waitFor();
  await until(() => page.workers().length === 1, "the first pool's end");
  await page.getByRole("button", { name: "Replay" }).click();
  return (await until(() => page.workers()[1], "the pool")).evaluate(send, url);
}

describe.each(BROWSERS)("in %s", (browser) => {
  const session = useSession(browser, extra);

  // Only Playwright can run code inside the worker that the page itself started.
  const senders = {
    page: (page, url) => page.evaluate(send, url),
    "blob-worker": (page, url) => page.evaluate(sendFromBlobWorker, url),
    ...(browser === "chromium" && {
      "own-worker": async (page, url) => (await until(() => page.workers()[0], "the worker")).evaluate(send, url),
      "pool-worker": sendFromPool,
    }),
  };

  test.each(Object.keys(senders))("the policy, and nothing else, stops a request from the %s", async (sender) => {
    const { origin, seen } = await otherOrigin();
    const guarded = await session.open({ expectsErrors: true });
    expect(await senders[sender](guarded.page, `${origin}/guarded`)).toBe("blocked");
    const unguarded = await session.open({ path: "unguarded.html" });
    expect(await senders[sender](unguarded.page, `${origin}/unguarded`)).toBe("sent");
    expect(seen).toEqual(["/unguarded"]);
  });
});
