// Saves results and skipped rows for other programs.
import type { Table } from "../engine/results";
import { askCore } from "./engine";
import { givenNames } from "./names";
import { saveFile } from "./save";
import { data, lens } from "./store";
import { namesOnShow, subjects } from "./subject";

/** A table as CSV, or without one the network as GEXF. */
export async function saveExport(table?: Table) {
  const [subject, { name }] = [subjects[lens.value].value, data.value!.input];
  if (!subject) return;
  const file = await askCore((core) => core.exported(subject, namesOnShow(subject.lens), table));
  saveFile(file, table ? `${table}.csv` : `${subject.lens}.gexf`, name);
}

export async function saveResult() {
  const [which, { name }] = [lens.value, data.value!.input];
  const json = await askCore((core) => core.json(which, givenNames.value));
  saveFile(json, `${which}.json`, name);
}

export async function saveSkipped() {
  const { name } = data.value!.input;
  const csv = await askCore((core) => core.skippedRows());
  saveFile(csv, "skipped.csv", name);
}
