// Khiops' default triclustering on one core.
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ask, root, run } from "../../scripts/run.mjs";
import { cache } from "../../scripts/toolchain.mjs";
import { score } from "../measure/native.mjs";
import { cachedRun } from "./cached.mjs";

const VERSION = "11.0.1.1";

function installed() {
  const venv = join(cache, `khiops-${VERSION}`);
  const python = join(venv, "bin", "python");
  if (ask(python, ["-c", "import khiops"]) === undefined) {
    console.error(`Installing Khiops ${VERSION}…`);
    run("python3", ["-m", "venv", venv]);
    run(python, ["-m", "pip", "install", "--quiet", `khiops==${VERSION}`]);
  }
  return venv;
}

/** Undefined if the run is not cached and the options allow no new one. */
export function runKhiops({ name, path }, { venv, cachedPeers }) {
  function write(result) {
    const bin = join(venv ?? installed(), "bin");
    console.error(`${name}, Khiops…`);
    // Khiops finds its own programs on the path.
    run(join(bin, "python"), [join(root, "benches", "peers", "run_khiops.py"), path, result], {
      PATH: bin + delimiter + process.env.PATH,
    });
  }
  const result = cachedRun("khiops", path, cachedPeers ? undefined : write);
  if (!result) return undefined;
  const { seconds, peak_bytes: peakBytes, progress, ...model } = JSON.parse(readFileSync(result, "utf8"));
  const { shape, gain } = score(result, path);
  const curve = progress.map((point) => ({ seconds: point.seconds, gain: point.share * gain }));
  return { ...model, shape, gain, seconds, peakBytes, curve };
}
