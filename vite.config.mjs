import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vite";

// With this policy the browser itself keeps the user's data in the page.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const contentSecurityPolicy = {
  name: "content-security-policy",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};

const serviceWorker = {
  name: "service-worker",
  writeBundle({ dir }) {
    const files = ["./", ...readdirSync(join(dir, "assets")).map((name) => `assets/${name}`)];
    const version = createHash("sha256")
      .update(files.join() + readFileSync(join(dir, "index.html")))
      .digest("hex")
      .slice(0, 12);
    const source = readFileSync(new URL("www/sharing/offline.js", import.meta.url), "utf8");
    writeFileSync(join(dir, "offline.js"), `const [VERSION, FILES] = ${JSON.stringify([version, files])};\n${source}`);
  },
};

// What the parts that load on demand have in common goes into two files, and not into one for each pair of them.
const CHUNKS = [
  { name: "start", tags: ["$initial"], priority: 2 },
  {
    name: "atlas",
    test: /d3-geo|topojson|world-atlas|\/(atlas|outlines)\.ts/,
    priority: 1,
    includeDependenciesRecursively: false,
  },
  { name: "common", minShareCount: 2 },
];

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy, serviceWorker],
  // Classic workers, because a page that is opened from disk may start no others.
  worker: { format: "iife" },
  build: {
    target: ["chrome103", "firefox114", "safari16.4"],
    // Inlined assets would be data: addresses, which the policy forbids.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { output: { codeSplitting: { groups: CHUNKS } } },
  },
  test: {
    include: ["tests/{browser,package}/*.test.mjs"],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
