// Installs the npm package and the crate outside the checkout, as a user would, and runs the main job with each.
// Arguments choose among the routes. Those from git install the last commit.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fail, root } from "./run.mjs";

const npm = process.env.npm_execpath ?? fail("Run this through npm: npm run try-install");
const { name, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const repository = pathToFileURL(root).href.replace(/\/$/, "");
const target = process.env.CARGO_TARGET_DIR ?? join(root, "target", "try-install");

// What `npm run` adds would point an inner npm back at the checkout.
const user = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(package_|lifecycle_|config_local_prefix)/.test(key)),
);
const quick = {
  ...user,
  CARGO_TARGET_DIR: target,
  CARGO_PROFILE_RELEASE_LTO: "off",
  CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "16",
};

const JOB = `
import { fitGroups, fitRoles, read, simulate } from "blocktide";
const events = await read((await simulate({ model: "planted" })).csv);
const fits = [fitGroups(events), fitRoles(events, { roles: 3, effort: "quick" })];
console.log(JSON.stringify(await Promise.all(fits.map((fit) => fit.result))));`;

function call(cwd, program, args, env = quick) {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", 2] });
}

async function withNpm(folder, source) {
  writeFileSync(join(folder, "package.json"), "{}");
  call(folder, process.execPath, [npm, "install", "--no-audit", "--no-fund", source]);
  const app = spawn(join(folder, "node_modules", ".bin", "blocktide-app"), ["--port", "0"], { stdio: [0, "pipe", 2] });
  try {
    const [url] = String(await once(app.stdout, "data")).match(/http\S+/);
    const [, script] = (await (await fetch(url)).text()).match(/<script[^>]* src="([^"]+)"/);
    assert.equal((await fetch(new URL(script, url), { method: "HEAD" })).status, 200);
  } finally {
    app.kill();
  }
  return JSON.parse(call(folder, process.execPath, ["--input-type=module", "--eval", JOB]));
}

function withCargo(folder, source) {
  call(folder, "cargo", ["install", "--quiet", "--locked", "--root", folder, ...source]);
  const blocktide = (line) => call(folder, join(folder, "bin", "blocktide"), line.split(" "));
  writeFileSync(join(folder, "events.csv"), blocktide("simulate planted"));
  return ["tricluster events.csv", "roles events.csv --roles 3 --effort quick"].map((job) =>
    JSON.parse(blocktide(job)),
  );
}

const ROUTES = {
  "npm-tarball"(folder) {
    // This builds in the checkout, whose core keeps its usual optimisation.
    call(root, process.execPath, [npm, "pack", "--silent", "--pack-destination", folder], user);
    return withNpm(folder, `./${name}-${version}.tgz`);
  },
  "npm-git": (folder) => withNpm(folder, `git+${repository}`),
  "cargo-package"(folder) {
    call(root, "cargo", ["package", "--quiet", "--allow-dirty", "--no-verify"]);
    call(folder, "tar", ["-xzf", join(target, "package", `${name}-${version}.crate`)]);
    return withCargo(folder, ["--path", `${name}-${version}`]);
  },
  "cargo-git": (folder) => withCargo(folder, ["--git", repository, name]),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROUTES);
if (!chosen.every((route) => route in ROUTES)) fail(`The routes are: ${Object.keys(ROUTES).join(", ")}.`);

const outside = mkdtempSync(join(tmpdir(), "blocktide-install-"));
try {
  let first;
  for (const route of chosen) {
    console.log(`${route}: installing…`);
    mkdirSync(join(outside, route));
    const results = await ROUTES[route](join(outside, route));
    const [groups, roles] = results;
    assert.ok(groups.cost < groups.null_cost, "The planted groups were not found.");
    assert.equal(roles.compatibility.length, 3);
    assert.deepEqual(results, (first ??= results), `The results differ from those of ${chosen[0]}.`);
    console.log(`${route}: works, and finds ${groups.shape.join(" × ")} blocks.`);
  }
} finally {
  rmSync(outside, { recursive: true, force: true });
}
