// Serves the built site, and drives it in real browsers as a user would. Tests and benchmarks share it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Papa from "papaparse";
import { chromium } from "playwright-core";
import { launch as launchPuppeteer } from "puppeteer-core";
import { driveWebKit } from "./webkit.mjs";

export const root = join(import.meta.dirname, "../..");

const PATIENCE_MS = Number(process.env.BLOCKTIDE_PATIENCE_MS ?? 120_000);
/** Holds back each of the site's files and each message to a worker, to bring out tests that read the page too soon. */
const LAG_MS = Number(process.env.BLOCKTIDE_LAG_MS ?? 0);
const PREFIX = "/some/prefix/";
const VIEWPORT = { width: 1440, height: 900 };
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const settingFor = (name) => `BLOCKTIDE_${name.toUpperCase()}`;
const PROGRAMS = {
  chromium: [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  firefox: ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
  webkit: ["WebKitWebDriver"],
};
/** WebKit can be driven on Linux alone, and so is tested where it is installed. */
export const BROWSERS = ["chromium", "firefox", ...(pathOf("webkit") ? ["webkit"] : [])];

/** A server on a free local port. */
export async function listen(respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Serves dist/ under a prefix. `extra` maps further paths under it to their text. */
export async function serveSite(extra = {}) {
  const server = await listen(async (request, response) => {
    if (LAG_MS) await sleep(LAG_MS);
    const { pathname } = new URL(request.url, "http://site");
    const name = pathname.slice(PREFIX.length) || "index.html";
    const file = join(root, "dist", name);
    const found = pathname.startsWith(PREFIX) && (name in extra || statSync(file, { throwIfNoEntry: false })?.isFile());
    if (!found) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(extra[name] ?? readFileSync(file));
  });
  return { ...server, url: server.origin + PREFIX };
}

/** What the command line prints. */
export function commandLine(...args) {
  const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 };
  return execFileSync("cargo", ["run", "--quiet", "--", ...args.map(String)], options);
}

/** A temporary folder. `write` returns the new file's path. */
export function scratch() {
  const path = mkdtempSync(join(tmpdir(), "blocktide-"));
  return {
    path,
    write(name, contents) {
      writeFileSync(join(path, name), contents);
      return join(path, name);
    },
    remove: () => rmSync(path, { recursive: true, force: true }),
  };
}

/** Waits until `look` gives something, and returns that. */
export async function until(look, wanted) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${wanted}.`);
}

function pathOf(name) {
  const folders = process.env.PATH.split(delimiter);
  const usual = PROGRAMS[name].flatMap((program) => folders.map((folder) => resolve(folder, program)));
  return process.env[settingFor(name)] ?? usual.find(existsSync);
}

function findBrowser(name) {
  const path = pathOf(name);
  if (!path) throw new Error(`The browser tests need ${name}. Install it, or set ${settingFor(name)} to its path.`);
  return path;
}

/** The site in one tab. `page` is Playwright's in Chromium, Puppeteer's in Firefox, and our own in WebKit. */
class App {
  constructor(page, driver) {
    this.page = page;
    this.driver = driver;
  }

  /** The text of the first element that matches, or undefined. */
  text(selector) {
    return this.page.evaluate((wanted) => document.querySelector(wanted)?.textContent, selector);
  }

  status() {
    return this.text("[role=status]");
  }

  waitForStatus(pattern) {
    return until(async () => (await this.status())?.match(pattern)?.input, `the status ${pattern}`);
  }

  done() {
    return this.waitForStatus(/^Done/);
  }

  /** Gives files to the page's file input. */
  async choose(...paths) {
    await this.driver.upload(await this.page.waitForSelector("input[type=file]"), paths);
  }

  /** Clicks the button or tab whose text starts with `name`, once it is enabled. */
  async press(name) {
    await this.driver.click(`//button[not(@disabled)][starts-with(normalize-space(), "${name}")]`);
  }

  /** Presses a button that saves a file, and returns the saved text, or with a null encoding its bytes. */
  download(button = "Download JSON", encoding) {
    return this.driver.saved(() => this.press(button), encoding);
  }

  /** Presses an entry of a figure's menu. */
  async fromMenu(figure, entry) {
    await this.page.click(`figure.${figure} .menu > button`);
    await this.press(entry);
  }

  /** What a figure saves as "SVG" or "CSV". */
  saved(figure, form) {
    return this.driver.saved(() => this.fromMenu(figure, `Save as ${form}`));
  }

  /** The rows of a figure's table, by its columns' names. */
  async rows(figure) {
    return Papa.parse(await this.saved(figure, "CSV"), { header: true, dynamicTyping: true, skipEmptyLines: true })
      .data;
  }

  close() {
    return this.page.close();
  }
}

function lagWorkers(lag) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    setTimeout(() => postMessage.apply(this, message), lag);
  };
}

async function launchChromium() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: findBrowser("chromium"), args });
  return {
    close: () => browser.close(),
    async newApp(options) {
      const page = await browser.newPage({ viewport: VIEWPORT, serviceWorkers: "block", ...options });
      page.setDefaultTimeout(PATIENCE_MS);
      if (LAG_MS) await page.addInitScript(lagWorkers, LAG_MS);
      return new App(page, {
        upload: (input, paths) => input.setInputFiles(paths),
        click: (xpath) => page.click(xpath),
        async saved(trigger, encoding = "utf8") {
          const [download] = await Promise.all([page.waitForEvent("download"), trigger()]);
          return readFileSync(await download.path(), encoding);
        },
      });
    },
  };
}

function wholeJson(file) {
  try {
    const text = readFileSync(file, "utf8");
    return JSON.parse(text) && text;
  } catch {
    return undefined;
  }
}

async function launchFirefox() {
  const downloads = scratch();
  const browser = await launchPuppeteer({
    browser: "firefox",
    executablePath: findBrowser("firefox"),
    defaultViewport: VIEWPORT,
    timeout: PATIENCE_MS,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads.path,
      "browser.download.alwaysOpenPanel": false,
    },
  });
  async function saved(trigger) {
    await trigger();
    // Firefox holds the name with an empty file, and may show the download before all of it is there.
    const files = () => readdirSync(downloads.path).map((name) => join(downloads.path, name));
    const [file, text] = await until(() => {
      const [only, ...others] = files();
      const json = others.length === 0 && only?.endsWith(".json") && wholeJson(only);
      return json && [only, json];
    }, "a download");
    rmSync(file);
    return text;
  }
  return {
    close: () => browser.close().finally(downloads.remove),
    async newApp() {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      return new App(page, {
        upload: (input, paths) => input.uploadFile(...paths),
        click: async (xpath) => (await page.waitForSelector(`xpath/${xpath}`)).click(),
        saved,
      });
    },
  };
}

async function launchWebKit() {
  const probe = await listen();
  probe.close();
  const { newTab, close } = await driveWebKit(findBrowser("webkit"), { port: new URL(probe.origin).port, until });
  return { close, newApp: async () => new App(...(await newTab())) };
}

/** Starts one of `BROWSERS`. `open` loads an address in a new tab; its options are Playwright's, for Chromium. */
export async function launch(name) {
  const { newApp, close } = await { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebKit }[name]();
  return {
    close,
    async open(url, options) {
      const app = await newApp(options);
      await app.page.goto(url);
      return app;
    },
  };
}
