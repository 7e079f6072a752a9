// Builds the package when npm packs it, or installs it from a git URL.
import { run } from "./run.mjs";

// npm also prepares after `npm ci`, which is the first step of the build itself.
if (process.env.npm_command !== "ci") run(process.execPath, [process.env.npm_execpath, "run", "-s", "build:package"]);
