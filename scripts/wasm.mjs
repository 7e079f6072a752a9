// Builds the core as WebAssembly, with its JavaScript bindings and their types, into www/wasm.
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { plan } from "./parts/plan.mjs";
import { references, unlinked } from "./parts/references.mjs";
import { root, run } from "./run.mjs";
import { whenChanged } from "./stamp.mjs";
import { ensureWasmTarget, TARGET, wasmBindgen } from "./toolchain.mjs";

const sysroot = ensureWasmTarget();
// With its own target directory, this build's flags never invalidate the native one.
const targetDirectory = join(root, "target", "wasm");
const output = join(root, "www", "wasm");

// Panic messages hold the paths of source files, which would publish the builder's user name.
const places = { cargo: process.env.CARGO_HOME ?? join(homedir(), ".cargo"), rust: sysroot, blocktide: root };
const remaps = Object.entries(places).map(([name, path]) => `--remap-path-prefix=${path}=${name}`);
const library = ["--lib", "--crate-type", "cdylib", "--no-default-features", "--features", "wasm"];
run("cargo", ["rustc", ...library, "--release", "--locked", "--target", TARGET, "--target-dir", targetDirectory], {
  CARGO_ENCODED_RUSTFLAGS: ["-Ctarget-feature=+simd128", "-Clink-arg=--emit-relocs", ...remaps].join("\x1f"),
});

const built = join(targetDirectory, TARGET, "release", "blocktide.wasm");
const optimiser = join(root, "node_modules", "binaryen", "bin", "wasm-opt");
const scripts = ["wasm", "parts/references", "parts/plan", "parts/split"].map((name) =>
  join(root, "scripts", `${name}.mjs`),
);
await whenChanged([built, optimiser, ...scripts], join(output, ".built"), async () => {
  const [linked, module] = [readFileSync(built), join(targetDirectory, "blocktide.wasm")];
  rmSync(output, { recursive: true, force: true });
  writeFileSync(module, unlinked(linked));
  run(wasmBindgen(), [module, "--target", "web", "--omit-default-module-path", "--no-demangle", "--out-dir", output]);

  // Browsers optimise a function only between its calls, so what the compiler left as a call has to stay one. The plan
  // depends on that too, and knows functions by their names. These options hold only for the passes after them.
  const apart = ["--no-inline=*", "--skip-pass=duplicate-function-elimination", "--debuginfo"];
  const bound = join(output, "blocktide_bg.wasm");
  run(process.execPath, [optimiser, bound, ...apart, "-O2", "--output", module]);
  // Not before it is needed, since it takes a second to load.
  const { split } = await import("./parts/split.mjs");
  const { whole, ...parts } = split(readFileSync(module), plan(references(linked)));
  mkdirSync(join(output, "parts"));
  for (const [name, bytes] of Object.entries(parts)) writeFileSync(join(output, "parts", `${name}.wasm`), bytes);
  writeFileSync(bound, whole);

  // The bindings have no way of their own to take further imports.
  const bindings = join(output, "blocktide.js");
  const text = readFileSync(bindings, "utf8").replaceAll(
    "= __wbg_get_imports();",
    "= { ...__wbg_get_imports(), ...parts };",
  );
  writeFileSync(bindings, `${text}\nexport const parts = {};\n`);
  appendFileSync(join(output, "blocktide.d.ts"), "\nexport const parts: WebAssembly.Imports;\n");
});
