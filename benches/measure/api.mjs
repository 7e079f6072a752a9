// Times the JavaScript API in a new Node process, as a script meets it. `node api.mjs JOB` prints the seconds as JSON.
import { execFileSync } from "node:child_process";

const script = import.meta.filename;

/** Of `groups` or `roles`, with the file's path and the number of roles. */
export function runInApi(...job) {
  return JSON.parse(execFileSync(process.execPath, [script, ...job.map(String)], { encoding: "utf8" }));
}

if (process.argv[1] === script) {
  const [lens, path, roles] = process.argv.slice(2);
  const seconds = {};
  async function timed(name, work) {
    const began = performance.now();
    const result = await work();
    seconds[name] = (performance.now() - began) / 1000;
    return result;
  }
  const { exportAs, fitGroups, fitRoles, read, simplify } = await import("../../lib/blocktide.js");
  const events = await timed("read", () => read(path, { direction: "directed" }));
  const options = { roles: roles === "auto" ? roles : Number(roles) };
  const result = await timed("fit", () => (lens === "groups" ? fitGroups(events) : fitRoles(events, options)).result);
  if (lens === "groups") await timed("hierarchy", () => simplify(result, { information: 0.8 }));
  await timed("CSV", () => exportAs(events, result, lens === "groups" ? "members" : "memberships"));
  await timed("GEXF", () => exportAs(events, result, "gexf"));
  console.log(JSON.stringify(seconds));
}
