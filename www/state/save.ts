// Hands files to the user.
import type { Table } from "../figure/scene";
import { engine, showRefusal } from "./engine";
import { data } from "./store";

/** Saves a file under the name of the table that it is about, with an ending such as "groups.json". */
export function saveFile(
  contents: Blob | null | undefined,
  ending: string,
  table = data.value?.input.name ?? "blocktide",
) {
  if (!contents) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = `${table.replace(/(\.(csv|tsv|txt|gz|zip|xlsx?|ods|gexf))+( and \d+ more)?$/i, "")}.${ending}`;
  link.click();
  // Some browsers fetch the blob only once the user has said where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveTable({ columns, rows }: Table, name: string) {
  const cells = [columns, ...rows].map((row) => row.map(String));
  return engine()
    .call((core) => core.csv(cells))
    .then((csv) => saveFile(csv, `${name}.csv`), showRefusal);
}
