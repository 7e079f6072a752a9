import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../browser/harness.mjs";

test.each([
  ["Node", "--module nodenext --lib es2022 --types node"],
  ["a bundler", "--module esnext --moduleResolution bundler --lib es2022,dom"],
])("the package's types pass a strict check for %s", (_, flags) => {
  const check = `node_modules/typescript/bin/tsc --ignoreConfig --noEmit --strict ${flags} tests/package/consumer.ts`;
  const { status, stdout } = spawnSync(process.execPath, check.split(" "), { cwd: root, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
