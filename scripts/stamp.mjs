// Skips work whose inputs have not changed.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** Does `work` unless the file `stamp` says that it was done for the same contents of the files `inputs`. */
export async function whenChanged(inputs, stamp, work) {
  const digest = inputs.reduce((hash, input) => hash.update(readFileSync(input)), createHash("sha256")).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, digest);
}
