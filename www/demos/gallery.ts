// The examples: our own, and those that the site's gallery.json lists.
import { signal } from "@preact/signals";
import { problem } from "../state/store";
import { demos } from "./demos";
import type { Demo } from "./demos";

export const gallery = signal(demos);

const isText = (value: unknown) => typeof value === "string";

function demoOf({
  id,
  title,
  blurb = "",
  credit = "",
  files,
  details,
  options = {},
  lens,
  roles,
}: Record<string, unknown>): Demo {
  const tables = [files].flat();
  if (![id, title, blurb, credit, details ?? "", ...tables].every(isText) || tables.length === 0) {
    throw new Error("each data set needs an id, a title and files, all as text");
  }
  const view = { lens: lens === "roles" ? "roles" : "groups", roles: typeof roles === "number" ? roles : undefined };
  return {
    id,
    title,
    blurb,
    credit,
    picture: view.lens === "roles" ? "waves" : "blocks",
    source: tables,
    details,
    options,
    view,
  } as Demo;
}

async function load() {
  const response = await fetch("gallery.json").catch(() => undefined);
  if (!response?.ok) return;
  try {
    const { format, datasets } = await response.json();
    if (format !== 1 || !Array.isArray(datasets)) throw new Error('it needs "format": 1 and a list of "datasets"');
    gallery.value = [...datasets.map(demoOf), ...demos];
  } catch (error) {
    problem.value = `This site’s gallery.json cannot be used: ${(error as Error).message}.`;
  }
}

let loaded: Promise<void> | undefined;
export const loadGallery = () => (loaded ??= load());

export async function findDemo(wanted: string) {
  await loadGallery();
  return gallery.value.find(({ id }) => id === wanted);
}
