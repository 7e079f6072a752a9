// Papa Parse splitting a file into cells in a worker, and keeping nothing.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { listen } from "../../tests/browser/harness.mjs";

const LIBRARY = createRequire(import.meta.url).resolve("papaparse/papaparse.min.js");
/** Its default, and smaller ones that are often faster. The best counts. */
const CHUNK_SIZES = [10 * 2 ** 20, 2 ** 20, 2 ** 18];

/** Runs in the worker. Nothing is guessed or converted, and rows come a chunk at a time. */
function split({ data: { file, settings } }) {
  let rows = 0;
  const began = performance.now();
  self.Papa.parse(file, {
    ...settings,
    delimiter: ",",
    newline: "\n",
    // The last line end gives a row of one empty cell. `skipEmptyLines` would cost a pass over every row.
    chunk: ({ data }) => (rows += data.length - (data.at(-1)?.length === 1 ? 1 : 0)),
    complete: () => self.postMessage({ rows: rows - 1, seconds: (performance.now() - began) / 1000 }, {}),
  });
}

/** Runs in the page. */
function askWorker(settings) {
  const worker = new Worker("worker.js");
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", ({ data }) => resolve(data));
    worker.addEventListener("error", ({ message }) => reject(new Error(message)));
    worker.postMessage({ file: document.querySelector("input").files[0], settings }, {});
  }).finally(() => worker.terminate());
}

/** The fastest of its settings. `fastMode` is right only for a file without quotes. */
export async function splitWithPapa(openPage, path, { quotes }) {
  const files = {
    "/": ["text/html", '<input type="file">'],
    "/papa.js": ["text/javascript", readFileSync(LIBRARY)],
    "/worker.js": ["text/javascript", `importScripts("papa.js"); onmessage = ${split};`],
  };
  const server = await listen(({ url }, response) => {
    const [type, body] = files[url] ?? ["text/plain", ""];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  const app = await openPage();
  try {
    await app.page.goto(server.origin);
    await app.choose(path);
    const runs = [];
    for (const chunkSize of CHUNK_SIZES) {
      runs.push({ chunkSize, ...(await app.page.evaluate(askWorker, { chunkSize, fastMode: !quotes })) });
    }
    return runs.sort((a, b) => a.seconds - b.seconds)[0];
  } finally {
    await app.close();
    server.close();
  }
}
