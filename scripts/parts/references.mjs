// What refers to what in a linked module, from the relocations that `--emit-relocs` leaves in it. The format is that
// of Linking.md in WebAssembly's tool conventions.
const SECTIONS = { 7: "exports", 10: "code", 11: "data" };
const [FUNCTION, DATA, SECTION] = [0, 1, 3];
const [UNDEFINED, NAMED] = [0x10, 0x40];
const SYMBOL_TABLE = 8;
const RELOCATIONS = { function: [0, 1, 2], data: [3, 4, 5], other: [6, 7, 20] };

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  /** LEB128. Those that are used are not negative. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  span() {
    const length = this.number();
    return { start: this.at, end: (this.at += length) };
  }

  inner() {
    const { start, end } = this.span();
    return new Reader(this.bytes.subarray(start, end));
  }

  text = () => this.inner().bytes.toString();
  list = (item) => Array.from({ length: this.number() }, item);

  *sections() {
    while (this.at < this.bytes.length) yield [this.number(), this.inner()];
  }
}

/**
 * The module's functions `{ name, exports, refers }` and pieces of data `{ address, size, constant, refers }`, where
 * `refers` is a set of more of the same.
 */
export function references(bytes) {
  const sections = {};
  for (const [id, section] of new Reader(bytes.subarray(8)).sections()) {
    sections[id === 0 ? section.text() : SECTIONS[id]] = section;
  }
  const { code, data, exports, linking } = sections;
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function");
  const functions = code.list(() => ({ ...code.span(), exports: [], refers: new Set() }));
  const functionAt = (index) => functions[index - imported.length];
  const segments = data.list(() => {
    const [, , address] = [data.number(), data.number(), data.number(), data.number()];
    return { address, ...data.span() };
  });
  for (const [name, kind, index] of exports.list(() => [exports.text(), exports.number(), exports.number()])) {
    if (kind === FUNCTION) functionAt(index)?.exports.push(name);
  }

  linking.number();
  const [, table] = [...linking.sections()].find(([id]) => id === SYMBOL_TABLE);
  const pieces = [];
  const symbols = table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    if (kind !== DATA) {
      const index = table.number();
      const name = kind !== SECTION && (flags & NAMED || !(flags & UNDEFINED)) ? table.text() : undefined;
      const found = kind === FUNCTION ? functionAt(index) : undefined;
      if (found) found.name ??= name;
      return found;
    }
    table.text();
    if (flags & UNDEFINED) return undefined;
    const [segment, offset, size] = [table.number(), table.number(), table.number()];
    // Memory that starts as zeros has no segment in the file.
    if (!segments[segment] || size === 0) return undefined;
    const { address, start } = segments[segment];
    const place = { start: start + offset, end: start + offset + size };
    pieces.push({ ...place, address: address + offset, size, constant: segment === 0, refers: new Set() });
    return pieces.at(-1);
  });

  for (const [section, holders] of [
    [sections["reloc.CODE"], functions],
    [sections["reloc.DATA"], pieces],
  ]) {
    const holderAt = [];
    for (const holder of holders) for (let at = holder.start; at < holder.end; at++) holderAt[at] = holder;
    section.number();
    section.list(() => {
      const [type, offset, index] = [section.number(), section.number(), section.number()];
      if (RELOCATIONS.other.includes(type)) return;
      if (RELOCATIONS.data.includes(type)) section.number();
      else if (!RELOCATIONS.function.includes(type)) throw new Error(`Relocations of type ${type} are not known.`);
      if (symbols[index]) holderAt[offset].refers.add(symbols[index]);
    });
  }
  return { functions, pieces };
}

/** The module without its relocations, which would be wrong once it has been changed. */
export function unlinked(bytes) {
  const reader = new Reader(bytes.subarray(8));
  const kept = [bytes.subarray(0, 8)];
  let start = 0;
  for (const [id, section] of reader.sections()) {
    if (id !== 0 || !/^(linking|reloc\.)/.test(section.text())) kept.push(reader.bytes.subarray(start, reader.at));
    start = reader.at;
  }
  return Buffer.concat(kept);
}
