import { readdirSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { packed, unpacked } from "../../www/engine/archive";
import { BadLink, fromFragment, squeezed, toFragment, toLinkText, unsqueezed } from "../../www/sharing/fragment";
import { commandLine, root, until } from "./harness.mjs";
import { eventually, expectRecovery, useSession } from "./session.mjs";

const extra = {};
const session = useSession("chromium", extra);
const planted = commandLine("simulate", "planted");
const large = commandLine(..."simulate planted --events 90000 --nodes 2000 --groups 60".split(" "));

test("after a crash in the middle of a fit, the data and the earlier result remain", async () => {
  const app = await session.open({ expectsErrors: true });
  await app.choose(session.write("planted.csv", planted));
  await app.done();
  const groups = await app.download();
  await app.page.locator(".kept-note").waitFor();
  await app.press("Roles");
  await app.press("Replay");
  await app.waitForStatus(/^Paused/);
  await app.page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("Out of memory"))));
  await eventually(async () => [await app.text("[role=alert]"), await app.status()]).toEqual([
    expect.stringContaining("The calculation broke down"),
    "The fit could not be made.",
  ]);
  await expectRecovery(app, groups);
});

test("a second file in mid-fit, quick changes and a hundred restarts leave the right result, in the same memory", async () => {
  const app = await session.open();
  const small = session.write("small.csv", planted);
  await app.choose(session.write("large.csv", large));
  await app.page.locator(".matrix").waitFor();
  await app.choose(small);
  await eventually(() => app.text(".strip strong")).toBe("small.csv");
  await app.press("Settings");
  const memory = async () => {
    await app.done();
    await app.download();
    return app.page.workers()[0].evaluate(() => performance.getEntriesByName("memory").at(-1).detail);
  };
  async function churn(times) {
    const press = (name) =>
      [...document.querySelectorAll(".toolbar button")].find((each) => each.textContent === name)?.click();
    const setSeed = (value) =>
      Object.assign(document.querySelector("#settings input[type=number]"), { value }).dispatchEvent(
        new Event("change"),
      );
    for (let time = 0; time < times; time++) {
      setSeed(2 + (time % 5));
      for (const name of ["Stop", "Replay", "Play", time % 2 ? "Groups" : "Roles"]) {
        await new Promise((resolve) => setTimeout(resolve, time % 7));
        press(name);
      }
    }
    setSeed(9);
  }
  await app.page.evaluate(churn, 20);
  const before = await memory();
  await app.page.evaluate(churn, 100);
  expect(await memory()).toBeLessThanOrEqual(before + 2 ** 20);
  const json = await app.download();
  expect(JSON.parse(json)).toEqual(JSON.parse(commandLine("tricluster", small, "--seed", 9)));
  await eventually(() => app.text(".finding")).toMatch(`${JSON.parse(json).shape[0]} groups of senders`);
  expect([app.page.workers().length, await app.page.getByRole("alert").count()]).toEqual([1, 0]);
});

test("a browser that cannot compile the core is told what it needs", async () => {
  // A module whose one instruction no browser knows, as one without SIMD does not know the core's.
  const core = `assets/${readdirSync(join(root, "dist/assets")).find((name) => /^first-.*wasm$/.test(name))}`;
  extra[core] = Buffer.from("0061736d01000000010401600000030201000a05010300ff0b", "hex");
  const app = await session.open({ expectsErrors: true });
  const message = await until(() => app.text("[role=alert]"), "the message").finally(() => delete extra[core]);
  expect(message).toContain("WebAssembly SIMD");
});

/** Copies with a few bytes changed, or cut short. */
function* mutants(bytes, count) {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  for (let made = 0; made < count; made++) {
    const copy = bytes.slice(0, made % 5 ? undefined : below(bytes.length));
    for (let changes = 1 + below(3); changes > 0; changes--) copy[below(bytes.length)] = below(made % 2 ? 128 : 256);
    yield copy;
  }
}

test("a damaged link is read as it was meant, or is refused", () => {
  const fields = {
    criterion: "auto",
    model: "auto",
    demo: "a&b=c",
    node: "مريم #1",
    names: squeezed([{ name: "x".repeat(50) }]),
  };
  const link = strToU8(toFragment(fields));
  expect(fromFragment(toFragment(fields))).toEqual(fields);
  let refused = 0;
  for (const mutant of mutants(link.slice(3), 5000)) {
    try {
      expect(fromFragment(`#v=${Buffer.from(mutant)}`)).toEqual(fields);
    } catch (thrown) {
      expect(thrown).toBeInstanceOf(BadLink);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(4500);
  for (const mutant of mutants(deflateSync(strToU8(JSON.stringify(fields))), 2000))
    expect(() => unsqueezed(toLinkText(mutant))).not.toThrow();
});

test("a damaged analysis opens with all of its parts, or is refused with a message", async () => {
  const whole = {
    name: "a",
    options: {},
    fields: { lens: "roles" },
    files: [new File([planted.slice(0, 300)], "a.csv")],
    details: [],
    results: {},
  };
  const archive = new Uint8Array(await (await packed(whole)).arrayBuffer());
  const parts = unzipSync(archive);
  const heads = [...mutants(parts["analysis.json"], 500)].map((head) => zipSync({ ...parts, "analysis.json": head }));
  for (const [at, mutant] of [archive, ...mutants(archive, 1500), ...heads].entries()) {
    const outcome = await unpacked(new Blob([mutant])).catch((thrown) => thrown);
    expect(outcome).not.toBeInstanceOf(Error);
    if (outcome.message && at > 0) continue;
    expect([typeof outcome.name, await outcome.files[0].text()]).toEqual(["string", planted.slice(0, 300)]);
  }
});
