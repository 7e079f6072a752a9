// The tables that suites run on, each as a name and the path of a plain CSV file.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PROGRAM } from "./measure/native.mjs";

/** What `blocktide simulate` draws with these arguments. */
export function simulated(name, args, scratch) {
  const path = join(scratch.path, `${name}.csv`);
  const file = openSync(path, "w");
  execFileSync(PROGRAM, ["simulate", ...args.split(" ")], { stdio: ["ignore", file, "inherit"] });
  closeSync(file);
  return { name, path };
}

/** The tables of events in the input directory. Packed ones are unpacked, so that every program reads the same bytes. */
export function* tablesIn({ inputDirectory, wants }, scratch) {
  const seen = new Set();
  for (const file of inputDirectory ? readdirSync(inputDirectory).sort() : []) {
    const [, name, packed] = file.match(/^(.+)\.csv(\.gz)?$/) ?? [];
    if (!name || !wants(name) || seen.has(name)) continue;
    const path = join(inputDirectory, file);
    const bytes = packed ? gunzipSync(readFileSync(path)) : readFileSync(path);
    if (!/^source,target,time\r?\n/.test(bytes.toString("utf8", 0, 32))) continue;
    seen.add(name);
    yield { name, path: packed ? scratch.write(`${name}.csv`, bytes) : path };
  }
}
