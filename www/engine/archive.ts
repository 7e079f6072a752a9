// A saved analysis, and the zip file that holds it. docs/sharing.md describes the format.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { ReadOptions } from "../wasm/blocktide";
import { digest } from "./digest";
import type { Lens } from "./protocol";

const FORMAT = 1;
/** Of all its parts together, unpacked. */
export const MOST_SAVED_BYTES = 500e6;

export interface Analysis {
  name: string;
  credit?: string;
  options: ReadOptions;
  /** The settings and the view, as a link holds them. */
  fields: Record<string, string>;
  /** The tables of events and of node details, unless they were left out. */
  files: Blob[];
  details: File[];
  /** JSON: what stands in for the tables, each lens's result, and a simulator's truth. */
  outline?: Blob;
  results: Partial<Record<Lens, Blob>>;
  truth?: string;
}

/** The unzipping library checks nothing, and a changed byte in a table would go unseen. */
const checkOf = (entries: (readonly [string, Uint8Array])[]) =>
  digest(...entries.flatMap(([name, bytes]) => [strToU8(name), bytes]));

const refusal = (message: string) => ({ message });

export async function packed({ files, details, outline, results, ...head }: Analysis) {
  const named = (folder: string) => (file: Blob, at: number) =>
    [`${folder}/${at + 1}/${file instanceof File ? file.name : "table.csv"}`, file] as const;
  const parts = [
    ["analysis.json", new Blob([strToU8(JSON.stringify({ format: FORMAT, ...head })) as BlobPart])] as const,
    ...Object.entries({ outline, ...results }).flatMap(([name, part]) =>
      part ? [[`${name}.json`, part] as const] : [],
    ),
    ...files.map(named("events")),
    ...details.map(named("details")),
  ];
  const size = parts.reduce((sum, [, part]) => sum + part.size, 0);
  if (size > MOST_SAVED_BYTES) {
    throw refusal("With its events, this is over 500 MB, which is the limit. Save it without them.");
  }
  const read = parts.map(async ([name, part]) => [name, new Uint8Array(await part.arrayBuffer())] as const);
  const entries = await Promise.all(read).catch(() =>
    Promise.reject(refusal("A table has been moved or changed since it was opened.")),
  );
  // What may go into a link is worth packing tightly, and the rest quickly.
  const level = size < 2e6 ? 6 : 1;
  const zip = zipSync({ ...Object.fromEntries(entries), check: strToU8(checkOf(entries)) }, { level });
  return new Blob([zip as BlobPart], { type: "application/zip" });
}

const isRecord = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

export async function unpacked(archive: Blob): Promise<Analysis> {
  let [entries, head, size] = [{} as Record<string, Uint8Array>, undefined, 0] as [
    Record<string, Uint8Array>,
    (Analysis & { format: number }) | undefined,
    number,
  ];
  try {
    const filter = ({ originalSize }: { originalSize: number }) => (size += originalSize) <= MOST_SAVED_BYTES;
    entries = unzipSync(new Uint8Array(await archive.arrayBuffer()), { filter });
    head = JSON.parse(strFromU8(entries["analysis.json"]!));
  } catch {
    head = undefined;
  }
  if (head && head.format > FORMAT)
    throw refusal("This analysis was saved by a newer Blocktide. Open it there, or update this one.");
  if (size > MOST_SAVED_BYTES) throw refusal("Unpacked, this analysis is over 500 MB, which is the limit.");
  const part = (name: string) => entries[name] && new Blob([entries[name] as BlobPart]);
  const folder = (name: string) =>
    Object.keys(entries)
      .filter((path) => path.startsWith(`${name}/`) && !path.endsWith("/"))
      .map((path) => new File([entries[path] as BlobPart], path.split("/").at(-1)!));
  const [files, outline] = [folder("events"), part("outline.json")];
  const { check, ...checked } = entries;
  const texts = [head?.name, head?.credit ?? "", head?.truth ?? "", ...Object.values(head?.fields ?? {})];
  if (
    !head ||
    !check ||
    strFromU8(check) !== checkOf(Object.entries(checked)) ||
    !isRecord(head.options) ||
    !isRecord(head.fields) ||
    texts.some((text) => typeof text !== "string") ||
    (!outline && files.length === 0)
  ) {
    throw refusal("This saved analysis is damaged, or only a part of it. Ask for it again, or open the table itself.");
  }
  const { name, credit, options, fields, truth } = head;
  return {
    name,
    credit,
    options,
    fields,
    truth,
    files,
    details: folder("details"),
    outline,
    results: { groups: part("groups.json"), roles: part("roles.json") },
  };
}
