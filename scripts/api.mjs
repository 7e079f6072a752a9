// Builds the JavaScript API, its types and the blocktide-app command into lib/.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root, run } from "./run.mjs";

const [lib, wasm] = [join(root, "lib"), join(root, "www", "wasm")];

// A build for servers leaves the core's address as it is written, for Node, browsers and their bundlers to follow.
await build({
  root,
  configFile: false,
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, external: ["sirv"] },
  build: {
    ssr: true,
    outDir: lib,
    target: "es2022",
    rolldownOptions: { input: { blocktide: "api/index.ts", app: "api/bin/app.ts" } },
  },
});
copyFileSync(join(wasm, "blocktide_bg.wasm"), join(lib, "blocktide.wasm"));

const types = join(lib, "types");
const declarations = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", types];
run(process.execPath, [join(root, "node_modules", "typescript", "bin", "tsc"), "-p", "api", ...declarations]);
const isPrivate = (name) => !["index.d.ts", "refusal.d.ts", "types.d.ts"].includes(name);
for (const name of readdirSync(join(types, "api")).filter(isPrivate))
  rmSync(join(types, "api", name), { recursive: true });
rmSync(join(types, "www"), { recursive: true });

// The shapes of values come first. The bindings after them are private, and would need the browser's types in Node.
const [shapes] = readFileSync(join(wasm, "blocktide.d.ts"), "utf8").split(/^export class /m);
mkdirSync(join(types, "www", "wasm"), { recursive: true });
writeFileSync(join(types, "www", "wasm", "blocktide.d.ts"), shapes);
