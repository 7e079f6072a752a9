// Runs other programs from the project's root.
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";

export const root = dirname(import.meta.dirname);

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in plain view, and ends this one if it fails. */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) fail(`${program} failed${error ? `: ${error.message}` : "."}`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function ask(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}
