// Triclustering of large tables and of odd shapes: time and memory.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { simulated } from "../inputs.mjs";
import { runBlocktide } from "../measure/blocktide.mjs";
import { megabytes, seconds, table, whole } from "../table.mjs";

const BIKES = "--nodes 500 --groups 250 --intervals 5 --hubs 0.6";
const PHONES = "--nodes 190 --targets 1216 --groups 33 --intervals 10 --hubs 1.5";
const PLAIN = "--nodes 1000 --groups 20";

/** `change` rewrites each row, for shapes that the simulator does not draw. */
const CASES = [
  { name: "bikes-500k", events: 500_000, shape: BIKES },
  { name: "bikes-5m", events: 5_000_000, shape: BIKES },
  { name: "phones-1.3m", events: 1_300_000, shape: PHONES },
  { name: "phones-13m", events: 13_000_000, shape: PHONES },
  { name: "100k-nodes", events: 1_000_000, shape: "--nodes 100000 --groups 20" },
  { name: "bursty-13m", events: 13_000_000, model: "bursty", shape: "--nodes 2000 --groups 20" },
  { name: "bursty-100k-nodes", events: 4_000_000, model: "bursty", shape: "--nodes 100000 --groups 20" },
  {
    name: "million-times",
    events: 1_000_000,
    shape: PLAIN,
    // Further decimals tell apart the times that were drawn twice.
    change: ([source, target, time], row) => [source, target, (Number(time) + row * 1e-11).toFixed(11)],
  },
  {
    name: "giant-hub",
    events: 500_000,
    shape: PLAIN,
    change: ([source, target, time], row) => [row % 3 === 0 ? "hub" : source, row % 3 === 1 ? "hub" : target, time],
  },
  { name: "three-sources", events: 500_000, shape: "--nodes 3 --targets 5000 --groups 3" },
  {
    name: "single-time",
    events: 500_000,
    shape: `${PLAIN} --intervals 1`,
    change: ([source, target]) => [source, target, 0],
  },
];

const COLUMNS = {
  case: (row) => row.name,
  events: (row) => whole(row.events),
  criterion: (row) => row.criterion,
  found: (row) => row.shape.join(" × "),
  gain: (row) => whole(row.gain),
  "first picture": (row) => seconds(row.browser.firstPicture),
  "browser ends": (row) => seconds(row.browser.seconds),
  "wasm memory": (row) => megabytes(row.browser.peakBytes),
  "native ends": (row) => seconds(row.native.seconds),
  "native memory": (row) => megabytes(row.native.peakBytes),
};

function rewrite(path, change) {
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  writeFileSync(path, [header, ...rows.map((row, at) => change(row.split(","), at).join())].join("\n"));
}

export async function scale(bench) {
  const { options, scratchDirectory } = bench;
  const figures = [];
  for (const { name, events: all, model, shape, change } of CASES.filter((each) => options.wants(each.name))) {
    const events = Math.ceil(all / options.shrink);
    const size = model ? `${model} --burst 4 --conversations ${Math.ceil(events / 4)}` : `planted --events ${events}`;
    const input = simulated(name, `${size} ${shape}`, scratchDirectory);
    if (change) rewrite(input.path, change);
    figures.push({ events, ...(await runBlocktide(bench, input, options.seeds[0])) });
    rmSync(input.path);
  }
  return { figures, markdown: table(figures, COLUMNS) };
}
