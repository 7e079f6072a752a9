import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../browser/harness.mjs";

const app = join(root, "lib", "app.js");
const call = (...args) => spawnSync(process.execPath, [app, ...args], { encoding: "utf8" });

test("blocktide-app explains itself and refuses bad options", () => {
  expect(call("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--port") });
  expect(call("--port", "many")).toMatchObject({ status: 2, stderr: expect.stringContaining("not a port") });
  expect(call("--host")).toMatchObject({ status: 2, stderr: expect.stringContaining("--help") });
});

test("blocktide-app serves the site, and nothing else, on the loopback address", async () => {
  const server = spawn(process.execPath, [app, "--port", "0"]);
  onTestFinished(() => server.kill());
  const [url, port] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:(\d+)\//);
  expect(await (await fetch(url)).text()).toContain("Content-Security-Policy");
  const core = readdirSync(join(root, "dist", "assets")).find((name) => name.endsWith(".wasm"));
  expect((await fetch(`${url}assets/${core}`, { method: "HEAD" })).headers.get("content-type")).toBe(
    "application/wasm",
  );
  expect((await fetch(`${url}..%2fpackage.json`)).status).toBe(404);
  expect(call("--port", port)).toMatchObject({ status: 2, stderr: expect.stringContaining("in use") });
});
