// Drives WebKitGTK, which has Safari's engine, by plain WebDriver. Its pages have the few methods that `App` needs.
import { spawn } from "node:child_process";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Its automated windows download nothing, so the page keeps what it would save. */
function keepDownloads() {
  const [blobs, create] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = function () {
    window.download = blobs.get(this.href);
  };
}

export async function driveWebKit(program, { port, until }) {
  // It has no headless mode. The virtual screen and the driver are one group of processes, which ends together.
  const group = spawn("xvfb-run", ["--auto-servernum", program, `--port=${port}`], { detached: true, stdio: "ignore" });
  async function request(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await until(() => request("GET", "/status").catch(() => false), "WebKit's driver");

  let last;
  /** The driver holds one at a time, so the last one closes. */
  async function newTab() {
    await last?.close();
    const { sessionId } = await request("POST", "/session", { capabilities: {} });
    const post = (path, body = {}) => request("POST", `/session/${sessionId}${path}`, body);
    const evaluate = (run, ...args) => post("/execute/sync", { script: `return (${run})(...arguments)`, args });
    const find = async (using, value) =>
      (await until(async () => (await post("/elements", { using, value }))[0], value))[ELEMENT];
    const page = {
      evaluate,
      goto: (url) => post("/url", { url }).then(() => evaluate(keepDownloads)),
      waitForSelector: (selector) => find("css selector", selector),
      async close() {
        if (last !== page) return;
        last = undefined;
        await request("DELETE", `/session/${sessionId}`);
      },
    };
    last = page;
    const driver = {
      upload: (input, paths) => post(`/element/${input}/value`, { text: paths.join("\n") }),
      // In the page, because an element that is found in one request may have been drawn anew by the next.
      click: (xpath) =>
        until(
          () =>
            evaluate((wanted) => {
              const button = document.evaluate(wanted, document).iterateNext();
              button?.click();
              return button !== null;
            }, xpath),
          xpath,
        ),
      async saved(trigger) {
        await evaluate(() => delete window.download);
        await trigger();
        return until(() => evaluate(() => window.download?.text()), "a download");
      },
    };
    return [page, driver];
  }
  return { newTab, close: () => process.kill(-group.pid) };
}
