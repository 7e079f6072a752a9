// Starts the core in a worker. It comes in the parts that scripts/parts makes, and all but the first are fetched only
// when one of their functions is called.
import init, { parts } from "../wasm/blocktide";
import { UNREACHABLE } from "./protocol";
import type { CoreParts } from "./protocol";

type Functions = Record<string, (...values: unknown[]) => unknown>;

let addresses: CoreParts;
const prefetched = new Map<string, ArrayBuffer>();
const started = new Map<string, Functions>();

/** It has to block, since the call that needs the part is under way. */
function fetched(part: string) {
  const request = new XMLHttpRequest();
  request.open("GET", addresses[part]!, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response as ArrayBuffer;
}

function compiled(part: string) {
  try {
    return new WebAssembly.Module(prefetched.get(part) ?? fetched(part));
  } catch (cause) {
    // Not a refusal, because the core cannot go on from a call that was broken off.
    throw new Error(UNREACHABLE, { cause });
  }
}

function functionsOf(part: string) {
  if (!started.has(part)) started.set(part, new WebAssembly.Instance(compiled(part), parts).exports as Functions);
  return started.get(part)!;
}

function door(part: string, name: string): Functions[string] {
  return (...values) => functionsOf(part)[name]!(...values);
}

export async function startCore(from: CoreParts) {
  addresses = from;
  for (const part of Object.keys(from)) parts[part] = new Proxy({}, { get: (_, name: string) => door(part, name) });
  const first = await init({ module_or_path: from.first! });
  parts.first = first as unknown as WebAssembly.ModuleImports;
  return first;
}

/** Fetches a part before it is needed, and tells whether it has come. Unlike a call to it, this fails without harm. */
export async function prefetch(part: string) {
  if (started.has(part) || prefetched.has(part)) return true;
  const response = await fetch(addresses[part]!).catch(() => undefined);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => undefined));
  if (bytes) prefetched.set(part, bytes);
  return Boolean(bytes);
}
