// The robust model of roles on the page: its sentences, against the rows and the exported table.
import Papa from "papaparse";
import { expect, test } from "vitest";
import { commandLine } from "./harness.mjs";
import { accessFaults, eventually, useSession } from "./session.mjs";

const session = useSession("chromium");
const parseTable = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const formatPercent = (share) => `${Math.round(100 * share)}%`;

// From time 50, n001 and n002 take each other's places, and n003 has left.
const SWAPS = { n001: "n002", n002: "n001" };
const rows = parseTable(commandLine("simulate", "bursty", "--turnover", 0, "--hubs", 0, "--variation", 0))
  .map((row) =>
    row.time < 50 ? row : { ...row, source: SWAPS[row.source] ?? row.source, target: SWAPS[row.target] ?? row.target },
  )
  .filter(({ source, target, time }) => time < 50 || ![source, target].includes("n003"));

test("the findings give the shares of the exported table, and an absent actor is said to be absent", async () => {
  const [app, file] = [await session.open({ path: "?view=roles" }), session.write("events.csv", Papa.unparse(rows))];
  await app.choose(file);
  await app.done();
  const result = JSON.parse(await app.download());
  expect(result.model).toBe("robust");
  const changes = result.changes.map(({ actor, snapshot }) => [result.actors[actor], result.times[snapshot]]);
  expect(changes.toSorted()).toEqual([
    ["n001", 50],
    ["n002", 50],
  ]);

  const [{ from, to, snapshot }] = result.changes;
  const table = parseTable(commandLine("roles", file, "--table", "memberships"));
  const getShare = (at, role) =>
    formatPercent(
      table.find((row) => row.id === changes[0][0] && +row.snapshot === at + 1 && +row.role === role + 1).share,
    );
  const describeShares = (role) => `from ${getShare(snapshot - 1, role)} to ${getShare(snapshot, role)}`;
  await eventually(() => app.text(".finding-list .changed")).toMatch(
    new RegExp(`${changes[0][0]}.* fell ${describeShares(from)} .* rose ${describeShares(to)}\\.`),
  );
  const innerShare = Math.max(...result.roles.map((role) => role.inner_share));
  expect(await app.text(".finding-list .relation")).toContain(
    `${formatPercent(innerShare)} of its links stay within it`,
  );

  expect(await app.text(".finding-list .presence")).toMatch(/n003.* was last linked \D*45/);

  await app.press("Checks");
  await eventually(() => app.text(".link-lists .next li")).toContain(result.actors[result.next_links[0].source]);
  expect(await accessFaults(app)).toEqual([]);
  await app.page.getByRole("combobox", { name: "Find a name" }).fill("n003");
  await app.page.keyboard.press("Enter");
  await eventually(() => app.text(".chosen-actor")).toMatch(/no lasting change.*and last \D*45/s);
});
