// Loads the core, and turns what it throws into errors.
import { isRefusal } from "../www/engine/protocol.js";
import init from "../www/wasm/blocktide.js";
import { fs } from "./host.js";
import { Refusal } from "./refusal.js";

/** How the complaint about a value of the wrong type begins, which means nothing to a caller. */
const RUST_TYPE = /Failed to deserialize JsValue into type `.*?`: Error: /;

let loading: Promise<unknown> | undefined;

async function load() {
  const address = new URL("./blocktide.wasm", import.meta.url);
  return init({ module_or_path: fs && address.protocol === "file:" ? fs.promises.readFile(address) : address });
}

/** The core refuses with plain objects, so that they can pass between workers. */
export function asError(thrown: unknown) {
  return isRefusal(thrown) ? new Refusal(thrown.message.replace(RUST_TYPE, ""), thrown) : thrown;
}

export async function withCore<T>(work: () => T | Promise<T>): Promise<T> {
  await (loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  }));
  try {
    return await work();
  } catch (thrown) {
    throw asError(thrown);
  }
}
