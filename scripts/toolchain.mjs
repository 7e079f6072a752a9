// Finds or installs the tools that turn Rust into WebAssembly.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ask, fail, root, run } from "./run.mjs";

export const TARGET = "wasm32-unknown-unknown";
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "blocktide");

/** Adds the WebAssembly target if it is missing, and returns the toolchain's sysroot. */
export function ensureWasmTarget() {
  const sysroot = ask("rustc", ["--print", "sysroot"]) ?? fail("Blocktide needs Rust 1.100. See https://rustup.rs");
  if (!existsSync(ask("rustc", ["--print", "target-libdir", "--target", TARGET]) ?? "")) {
    run("rustup", ["target", "add", TARGET]);
  }
  return sysroot;
}

/** The wasm-bindgen program, which must have the very version of the library in the lockfile. */
export function wasmBindgen() {
  const [, version] = readFileSync(join(root, "Cargo.lock"), "utf8").match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  const folder = join(cache, `wasm-bindgen-${version}`);
  const cached = join(folder, "bin", "wasm-bindgen");
  const found = [cached, "wasm-bindgen"].find((program) => ask(program, ["--version"])?.split(" ")[1] === version);
  if (found) return found;
  console.log(`Building wasm-bindgen ${version}. This takes about two minutes, once.`);
  run("cargo", ["install", `wasm-bindgen-cli@${version}`, "--locked", "--bin", "wasm-bindgen", "--root", folder]);
  return cached;
}
