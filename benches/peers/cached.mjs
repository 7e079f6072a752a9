// Other programs' runs take minutes, so each is cached by the contents of its input.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { cache } from "../../scripts/toolchain.mjs";

/** The path of a peer's result for an input. If there is none, `write` makes it, and without `write` it is undefined. */
export function cachedRun(peer, input, write) {
  const digest = createHash("sha256").update(readFileSync(input)).digest("hex").slice(0, 16);
  const result = join(cache, "peers", `${peer}-${digest}.json`);
  if (existsSync(result)) return result;
  if (!write) return undefined;
  mkdirSync(join(cache, "peers"), { recursive: true });
  write(`${result}.part`);
  renameSync(`${result}.part`, result);
  return result;
}
