// The user's own work is kept in the browser's storage, so that it survives a reload. A link brings a demo back.
import { computed, effect, signal } from "@preact/signals";
import { clear, createStore, delMany, get, set, setMany } from "idb-keyval";
import { MOST_SAVED_BYTES } from "../engine/archive";
import type { Analysis } from "../engine/archive";
import { data, loading, openRun, problem, runs } from "../state/store";
import { analysis, endedLenses, openAnalysis } from "./analysis";
import type { Fields } from "./fragment";
import { sights } from "./sights";

const MOST_KEPT = 3;
const QUIET_MS = 250;

interface Work {
  token: string;
  name: string;
}

/** The latest first. */
export const keptWorks = signal<Work[]>([]);
/** How it went with the work on show. */
export const keeping = signal<{ token: string; outcome: "kept" | "result only" | "failed" | "forgotten" } | undefined>(
  undefined,
);

// Sites under one origin, as on GitHub Pages, each have their own.
const store = () => createStore(`blocktide ${new URL(".", location.href).pathname}`, "work");
let opened: ReturnType<typeof store> | undefined;
const shelf = () => (opened ??= store());
/** Writes happen in order, so that none outlives a "forget". */
let writing: Promise<unknown> = Promise.resolve();
const inTurn = <T>(write: () => Promise<T>) => (writing = writing.then(write, write)) as Promise<T>;

const token = computed(() => (data.value?.input.link ? undefined : data.value?.input.token));
const isForgotten = (of: string) => keeping.peek()?.token === of && keeping.peek()?.outcome === "forgotten";

async function keep(of: string) {
  if (token.peek() !== of || isForgotten(of)) return;
  const { files, name } = data.peek()!.input;
  const withEvents = files.reduce((sum, file) => sum + file.size, 0) <= MOST_SAVED_BYTES;
  const work = await analysis({ withEvents });
  if (!work || (!withEvents && endedLenses().length === 0)) return;
  let outcome: "kept" | "result only" | "failed" = withEvents ? "kept" : "result only";
  try {
    const works = [
      { token: of, name },
      ...((await get<Work[]>("works", shelf())) ?? []).filter((each) => each.token !== of),
    ];
    await delMany(
      works.splice(MOST_KEPT).flatMap((each) => [each.token, `${each.token} view`]),
      shelf(),
    );
    await setMany(
      [
        ["works", works],
        [of, work],
        [`${of} view`, work.fields],
      ],
      shelf(),
    );
    keptWorks.value = works;
  } catch {
    outcome = "failed";
  }
  if (!isForgotten(of)) keeping.value = { token: of, outcome };
}

function later(write: () => Promise<unknown>) {
  const timer = setTimeout(() => void inTurn(write).catch(() => {}), QUIET_MS);
  return () => clearTimeout(timer);
}

export function keepWork() {
  inTurn(async () => (keptWorks.value = (await get<Work[]>("works", shelf())) ?? [])).catch(() => {});
  // Not while a fit runs, which has a better use for the worker.
  const version = computed(() =>
    loading.value || openRun.value?.phase === "running"
      ? undefined
      : endedLenses()
          .map((lens) => runs[lens].value!.id)
          .join(),
  );
  effect(() => {
    const of = token.value;
    return of && data.value && version.value !== undefined ? later(() => keep(of)) : undefined;
  });
  effect(() => {
    const [of, now] = [token.value, keeping.value];
    if (!of || now?.token !== of || now.outcome === "forgotten" || version.value === undefined) return undefined;
    const fields = sights();
    return later(async () => isForgotten(of) || set(`${of} view`, fields, shelf()));
  });
}

/** Returns whether there was such a work. */
export async function resume(of: string) {
  const read = () => Promise.all([get<Analysis>(of, shelf()), get<Fields>(`${of} view`, shelf())]);
  const [work, fields] = await inTurn(read).catch(() => []);
  if (work) await openAnalysis({ ...work, fields: fields ?? work.fields }, { token: of });
  return work !== undefined;
}

export async function forget() {
  if (token.value) keeping.value = { token: token.value, outcome: "forgotten" };
  try {
    await inTurn(() => clear(shelf()));
    keptWorks.value = [];
  } catch {
    problem.value = "The browser would not clear its storage. Clear this site’s data in its settings.";
  }
}
