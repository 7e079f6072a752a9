// The work on show as one value, which can be saved, kept on this device, and opened again without fitting.
import type { Analysis } from "../engine/archive";
import type { FitSettings, Lens } from "../engine/protocol";
import { askCore, engine, showRefusal } from "../state/engine";
import { open, openFiles } from "../state/opening";
import { resultOf } from "../state/recovery";
import { data, ended, hasEvents, problem } from "../state/store";
import type { Input } from "../state/store";
import { squeezed, withReleaseDefaults } from "./fragment";
import type { Fields } from "./fragment";
import { adopt, settingsFields, settingsIn, settle, sights } from "./sights";

const LENSES: Lens[] = ["groups", "roles"];

export const endedLenses = () => LENSES.filter((lens) => ended[lens].value !== undefined);

/** Gives nothing if other data has been opened meanwhile. */
export async function analysis({ withEvents, withResults = true }: { withEvents: boolean; withResults?: boolean }) {
  const [on, fields, whole] = [data.value!, sights(), withEvents && hasEvents.value];
  const { name, credit, options, files, details = [], truth } = on.input;
  const lenses = withResults ? endedLenses() : [];
  const results: Analysis["results"] = Object.fromEntries(
    await Promise.all(lenses.map(async (lens) => [lens, await resultOf(lens)])),
  );
  if (!whole && results.roles) results.roles = await askCore((core) => core.withoutLinks(results.roles!));
  const outline = whole ? undefined : await askCore((core) => core.outline());
  if (data.value !== on || !(whole || outline) || lenses.some((lens) => !results[lens])) return undefined;
  const tables = whole ? { files, details } : { files: [], details: [] };
  return { name, credit, options, truth, fields, ...tables, outline, results } satisfies Analysis;
}

/** `origin` says where a link or a reload finds it again. */
export async function openAnalysis(
  { fields: storedFields, results, ...input }: Analysis,
  origin: Pick<Input, "link" | "token"> = {},
) {
  const fields = withReleaseDefaults(storedFields);
  const view = {
    lens: fields.lens === "roles" ? "roles" : "groups",
    settings: settingsIn(fields),
    results,
    continued: Number(fields.continued) || 0,
  } as const;
  if (!(await open({ ...input, ...origin }, view))) return false;
  adopt(fields);
  return settle(fields, () => true);
}

/** Results from the command line or from "Download JSON", with or without their tables. */
async function openResults(saved: File[], tables: File[]) {
  const all = await Promise.all(saved.map((file) => engine().call((core) => core.describeResult(file))));
  const lensOf = (at: number): Lens => (all[at]!.groups ? "groups" : "roles");
  const chosen: Partial<FitSettings> = Object.assign({}, ...all.map(({ groups, roles }) => groups ?? roles));
  const names = all.flatMap((each) => each.names);
  const continued = all.find(({ groups }) => groups)?.groups?.continued ?? 0;
  const fields: Fields = {
    ...settingsFields(chosen),
    lens: lensOf(0),
    names: squeezed(names),
    continued: String(continued),
  };
  await openAnalysis({
    name: (tables[0] ?? saved[0]!).name,
    options: all[0]!.reading,
    fields,
    files: tables,
    details: [],
    outline: tables.length > 0 ? undefined : new Blob([(all.find(({ groups }) => groups) ?? all[0]!).outline]),
    results: Object.fromEntries(saved.map((file, at) => [lensOf(at), file])),
  });
}

export const openArchive = async (archive: Blob, origin?: Pick<Input, "link">, fields?: Fields) => {
  const saved = await engine().call((core) => core.unpacked(archive));
  return openAnalysis({ ...saved, fields: fields ?? saved.fields }, origin);
};

/** Tables, a saved analysis or results. */
export function openAnything(files: File[]) {
  const [archives, results] = [/\.blocktide(\.zip)?$/i, /\.json$/i].map((ending) =>
    files.filter(({ name }) => ending.test(name)),
  );
  if (archives!.length > 0 && files.length > 1)
    problem.value = "A saved analysis holds all that it needs. Open it alone.";
  else if (archives![0]) openArchive(archives![0]).catch(showRefusal);
  else if (results![0])
    openResults(
      results!,
      files.filter((file) => !results!.includes(file)),
    ).catch(showRefusal);
  else openFiles(files);
}
