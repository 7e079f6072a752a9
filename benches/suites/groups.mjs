// Triclustering by default, and under MODL beside Khiops: how good a model, and how soon.
import { simulated, tablesIn } from "../inputs.mjs";
import { runBlocktide } from "../measure/blocktide.mjs";
import { runKhiops } from "../peers/khiops.mjs";
import { megabytes, seconds, signedPercent, table, times, whole } from "../table.mjs";

/** Small enough for Khiops to end within seconds. */
const SIMULATED = {
  "simulated-slides": "planted",
  "simulated-hubs": "planted --events 6000 --nodes 80 --groups 8 --hubs 1",
  "simulated-two-mode": "planted --events 6000 --nodes 30 --targets 120 --groups 6 --intervals 3",
};

const reached = (curve, gain) => curve.find((point) => point.gain >= gain)?.seconds;

function compare(ours, khiops) {
  const goal = 0.99 * khiops?.gain;
  const nearly = { ours: reached(ours.browser.curve, goal), khiops: khiops && reached(khiops.curve, goal) };
  return { ...ours, khiops, nearly };
}

const RUN = { file: (row) => row.name, seed: (row) => row.seed };
const DEFAULT = {
  ...RUN,
  criterion: (row) => row.criterion,
  found: (row) => row.shape.join(" × "),
  "browser ends": (row) => seconds(row.browser.seconds),
  "native ends": (row) => seconds(row.native.seconds),
  "wasm memory": (row) => megabytes(row.browser.peakBytes),
};
const RESULT = {
  ...RUN,
  gain: (row) => whole(row.gain),
  "Khiops' gain": (row) => whole(row.khiops?.gain),
  difference: (row) => signedPercent(row.gain / row.khiops?.gain - 1),
  "browser ends": (row) => seconds(row.browser.seconds),
  "native ends": (row) => seconds(row.native.seconds),
  "Khiops ends": (row) => seconds(row.khiops?.seconds),
  "Khiops / browser": (row) => times(row.khiops?.seconds / row.browser.seconds),
};
const NEARLY = {
  ...RUN,
  "browser at 99%": (row) => seconds(row.nearly.ours),
  "Khiops at 99%": (row) => seconds(row.nearly.khiops),
  "Khiops at 99% / browser": (row) => times(row.nearly.khiops / row.nearly.ours),
  "Khiops' whole run / browser": (row) => times(row.khiops?.seconds / row.nearly.ours),
};
const LOAD = {
  ...RUN,
  "first picture": (row) => seconds(row.browser.firstPicture),
  "longest task": (row) => (row.browser.longestTask ? seconds(row.browser.longestTask) : "< 0.05 s"),
  "wasm memory": (row) => megabytes(row.browser.peakBytes),
  "native memory": (row) => megabytes(row.native.peakBytes),
  "Khiops' memory": (row) => megabytes(row.khiops?.peakBytes),
};

export async function groups(bench) {
  const { options, scratchDirectory } = bench;
  const drawn = Object.entries(SIMULATED).filter(([name]) => options.simulated && options.wants(name));
  const [figures, defaults] = [[], []];
  for (const input of [
    ...drawn.map(([name, args]) => simulated(name, args, scratchDirectory)),
    ...tablesIn(options, scratchDirectory),
  ]) {
    const khiops = runKhiops(input, options);
    for (const seed of options.seeds) {
      figures.push(compare(await runBlocktide(bench, input, seed, "modl"), khiops));
      defaults.push(await runBlocktide(bench, input, seed));
    }
  }
  const markdown = [
    "With default settings, reading included:",
    table(defaults, DEFAULT),
    "Under MODL, the gain over the one-cell model in nats, and the time to the end, reading included:",
    table(figures, RESULT),
    "The time to 99% of Khiops' final gain:",
    table(figures, NEARLY),
    "The page's thread, and peak memory:",
    table(figures, LOAD),
  ];
  return { figures: { modl: figures, defaults }, markdown: markdown.join("\n\n") };
}
