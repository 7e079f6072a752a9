// Every kind of input as bytes that the core can ask for a block at a time.
import type { ByteSource } from "../www/wasm/blocktide.js";
import { fs, giveWay, SLICE_MS } from "./host.js";
import { Refusal } from "./refusal.js";
import { rowsAsCsv } from "./rows.js";
import type { Input, TableFile } from "./types.js";

type Bytes = Omit<ByteSource, "giveWay">;

const BLOCK = 1 << 20;

const isFile = (input: unknown): input is TableFile =>
  typeof input === "string" ||
  ArrayBuffer.isView(input) ||
  [URL, ArrayBuffer, Blob].some((kind) => input instanceof kind);

const isRow = (input: unknown): input is Record<string, unknown> =>
  typeof input === "object" && input !== null && !Array.isArray(input) && !isFile(input);

const inMemory = (bytes: Uint8Array, name = "the table"): Bytes => ({
  name,
  bytesAt: (offset, most) => bytes.subarray(offset, offset + most),
});

/** The files of one reading. */
export class Sources {
  private readonly descriptors: number[] = [];
  private nextPause = 0;

  constructor(private readonly signal: AbortSignal | undefined) {}

  async open(input: Input): Promise<ByteSource[]> {
    const items: readonly unknown[] = Array.isArray(input) ? input : [input];
    const files = Array.isArray(input) && items.length > 0 && items.every(isRow) ? [rowsAsCsv(items)] : items;
    const sources = [];
    for (const file of files) sources.push({ ...(await this.bytes(file)), giveWay: () => this.pause() });
    return sources;
  }

  close() {
    for (const descriptor of this.descriptors.splice(0)) fs.closeSync(descriptor);
  }

  private async bytes(file: unknown): Promise<Bytes> {
    if (fs && (file instanceof URL || (typeof file === "string" && /^[^\r\n]+$/.test(file)))) return this.onDisk(file);
    if (typeof file === "string") return inMemory(new TextEncoder().encode(file));
    if (file instanceof Blob) return inMemory(new Uint8Array(await file.arrayBuffer()), (file as File).name);
    if (file instanceof ArrayBuffer) return inMemory(new Uint8Array(file));
    if (ArrayBuffer.isView(file)) return inMemory(new Uint8Array(file.buffer, file.byteOffset, file.byteLength));
    throw new Refusal("This is not a table. Give text, bytes, a Blob, an array of those, or an array of row objects.");
  }

  private onDisk(path: string | URL): Bytes {
    try {
      const [descriptor, block] = [fs.openSync(path, "r"), new Uint8Array(BLOCK)];
      this.descriptors.push(descriptor);
      return {
        name: String(path).split(/[\\/]/).at(-1)!,
        bytesAt: (offset, most) => block.subarray(0, fs.readSync(descriptor, block, 0, Math.min(most, BLOCK), offset)),
      };
    } catch (error) {
      throw new Refusal(`The file could not be read: ${(error as Error).message}.`);
    }
  }

  private pause() {
    if (performance.now() < this.nextPause) return undefined;
    return giveWay().then(() => {
      this.nextPause = performance.now() + SLICE_MS;
      return this.signal?.throwIfAborted();
    });
  }
}
