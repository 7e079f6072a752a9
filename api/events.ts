// Events in the core's memory, which stay there for as long as their owner or a fit needs them.
import { Dataset } from "../www/wasm/blocktide.js";
import type { Summary } from "../www/wasm/blocktide.js";
import { Refusal } from "./refusal.js";
import { Sources } from "./sources.js";
import type { Events, Input, ReadOptions } from "./types.js";

export class HeldEvents implements Events {
  readonly summary: Summary;
  readonly #dataset: Dataset;
  #fits = 0;
  #freed = false;

  static async read(input: Input, { details = [], signal, ...options }: ReadOptions) {
    const sources = new Sources(signal);
    try {
      const [files, nodes] = [await sources.open(input), await sources.open(details)];
      signal?.throwIfAborted();
      return new HeldEvents(await Dataset.readBytes(files, nodes, options));
    } catch (thrown) {
      signal?.throwIfAborted();
      throw thrown;
    } finally {
      sources.close();
    }
  }

  /** Keeps the events until `release` is called. */
  static borrow(events: Events) {
    if (!(events instanceof HeldEvents)) throw new Refusal("This needs events. Get them with `await read(table)`.");
    const dataset = events.#open();
    events.#fits++;
    const release = () => {
      if (--events.#fits === 0 && events.#freed) dataset.free();
    };
    return { dataset, release };
  }

  private constructor(dataset: Dataset) {
    this.#dataset = dataset;
    this.summary = dataset.summary();
  }

  nodes() {
    const { ids, names, attributes } = this.#open().overview();
    return { ids: ids ?? names, labels: names, attributes };
  }

  skippedRows() {
    return this.#open().skippedRows();
  }

  free() {
    if (!this.#freed && this.#fits === 0) this.#dataset.free();
    this.#freed = true;
  }

  #open() {
    if (this.#freed) throw new Refusal("These events have been freed. Read them again.");
    return this.#dataset;
  }
}
