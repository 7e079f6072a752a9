// Finds the site's files, and starts workers from them.
import { framedWorker } from "./framed";
import type { Spawned } from "./framed";
import type { CoreParts } from "./protocol";
import { starter } from "./starter";

const PARTS = import.meta.glob<string>("../wasm/parts/*.wasm", { query: "?url", import: "default", eager: true });

export const assetName = (url: string) => url.split("/").at(-1)!;
/** A saved web page has its files inside it, as data: addresses. */
const embedded = (url: string) => document.querySelector(`[data-asset="${assetName(url)}"]`)?.textContent ?? undefined;

/** The address of a file of the site. */
export const asset = (url: string) => embedded(url) ?? new URL(url, location.href).href;

export function coreParts(): CoreParts {
  return Object.fromEntries(Object.entries(PARTS).map(([path, url]) => [assetName(path).split(".")[0], asset(url)]));
}

export function spawn(url: string, onError: (message: string) => void): Spawned {
  if (embedded(url)) return framedWorker(asset(url), onError);
  const worker = new Worker(starter(asset(url)));
  worker.addEventListener("error", ({ message }) => onError(message));
  return worker;
}
