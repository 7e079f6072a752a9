// Installs the npm packages, unless they already match the lockfile.
import { join } from "node:path";
import { fail, root, run } from "./run.mjs";
import { whenChanged } from "./stamp.mjs";

const npm = process.env.npm_execpath ?? fail("Run this through npm: npm run setup");

// An outer `npm pack --dry-run` or `npm install --global` hands its settings down.
const settings = ["--include=dev", "--no-audit", "--no-fund", "--no-dry-run", "--no-global"];

await whenChanged([join(root, "package-lock.json")], join(root, "node_modules", ".installed"), () =>
  run(process.execPath, [npm, "ci", ...settings]),
);
