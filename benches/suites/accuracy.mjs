// Groups beside Khiops and graph-tool, on events whose true groups are known.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { rollups, sum } from "d3-array";
import Papa from "papaparse";
import { simulated, tablesIn } from "../inputs.mjs";
import { runNatively } from "../measure/native.mjs";
import { runGraphTool } from "../peers/graphTool.mjs";
import { runKhiops } from "../peers/khiops.mjs";
import { seconds, table } from "../table.mjs";

const CASES = {
  "no-groups": "bursty --groups 1 --conversations 3000",
  "four-groups": "bursty --conversations 3000",
  "turning-point": "bursty --conversations 3000 --turning-point",
  "ten-groups": "bursty --nodes 200 --groups 10 --conversations 5000 --burst 2",
  sparse: "bursty --nodes 300 --conversations 3000 --burst 2",
  dense: "bursty --nodes 40 --conversations 10000 --burst 2",
  independent: "planted",
};

const mapLabels = (clusters) => new Map(clusters.flatMap((names, label) => names.map((name) => [name, label])));

/** The adjusted Rand index of two labellings, over the nodes that both have. */
function computeAri(expected, actual) {
  const nodes = [...actual.keys()].filter((node) => expected.has(node));
  const countPairs = (getKey) =>
    sum(
      rollups(nodes, ({ length }) => (length * (length - 1)) / 2, getKey),
      ([, pairCount]) => pairCount,
    );
  const [rows, columns] = [expected, actual].map((labels) => countPairs((node) => labels.get(node)));
  const both = countPairs((node) => `${actual.get(node)} ${expected.get(node)}`);
  const [chance, maximum] = [(rows * columns) / countPairs(() => 0), (rows + columns) / 2];
  return maximum === chance ? 1 : (both - chance) / (maximum - chance);
}

function* listSimulations({ options, scratchDirectory }) {
  for (const [name, args] of Object.entries(CASES).filter(([each]) => options.simulated && options.wants(each))) {
    const truthPath = join(scratchDirectory.path, "truth.json");
    const input = simulated(name, `${args} --truth ${truthPath}`, scratchDirectory);
    const { source_clusters: clusters, time_cuts: cuts } = JSON.parse(readFileSync(truthPath, "utf8"));
    yield { input, labels: mapLabels(clusters), periodCount: cuts.length + 1, direction: "--directed" };
  }
}

/** The files beside which NAME.nodes.csv gives each id a class. Those stored one way round are read as undirected. */
function* listLabelledFiles({ options, scratchDirectory }) {
  for (const input of tablesIn(options, scratchDirectory)) {
    const nodesPath = join(options.inputDirectory, `${input.name}.nodes.csv`);
    const text = existsSync(nodesPath) ? readFileSync(nodesPath, "utf8") : "";
    const { data, meta } = Papa.parse(text, { header: true, skipEmptyLines: true });
    if (!meta.fields?.includes("class")) continue;
    const { question } = JSON.parse(runNatively(["inspect", input.path]).json);
    const labels = new Map(data.map((row) => [row.id, row.class]));
    yield { input, labels, direction: question ? "--undirected" : "--directed" };
  }
}

function scoreResult(labels, result) {
  if (!result) return undefined;
  const { source_clusters: clusters, time_cuts: cuts, seconds: time } = result;
  const ari = computeAri(labels, mapLabels(clusters));
  return { groupCount: clusters.length, periodCount: cuts.length + 1, ari, seconds: time };
}

const formatScore = (score) => (score ? `${score.groupCount}, ${score.periodCount}; ${score.ari.toFixed(2)}` : "–");

const COLUMNS = {
  case: (row) => row.name,
  truth: (row) => `${row.groupCount}, ${row.periodCount ?? "?"}`,
  Blocktide: (row) => formatScore(row.blocktide),
  Khiops: (row) => formatScore(row.khiops),
  "graph-tool": (row) => formatScore(row.graphTool),
  "Blocktide ends": (row) => seconds(row.blocktide.seconds),
  "Khiops ends": (row) => seconds(row.khiops?.seconds),
  "graph-tool ends": (row) => seconds(row.graphTool?.seconds),
};

export function accuracy(bench) {
  const { options } = bench;
  const figures = [...listSimulations(bench), ...listLabelledFiles(bench)].map(
    ({ input, labels, periodCount, direction }) => {
      const { json, seconds: time } = runNatively(["tricluster", input.path, direction, "--seed", options.seeds[0]]);
      return {
        name: input.name,
        groupCount: new Set(labels.values()).size,
        periodCount,
        blocktide: scoreResult(labels, { ...JSON.parse(json), seconds: time }),
        khiops: scoreResult(labels, runKhiops(input, options)),
        graphTool: scoreResult(labels, runGraphTool(input, options)),
      };
    },
  );
  const heading = "Source groups, periods; and the adjusted Rand index against the truth. Times are native:";
  return { figures, markdown: `${heading}\n\n${table(figures, COLUMNS)}` };
}
