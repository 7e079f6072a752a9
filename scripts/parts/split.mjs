// Writes one module as several that share its memory and its tables. www/engine/core.ts puts them together again.
//
// A part imports each function that it lacks from a part that has it. A later part writes its constants into memory,
// and its functions into the table, as it starts.
import binaryen from "binaryen";

/** Constants that lie closer than this are written as one, with whatever is between them. */
const GAP = 8;

const each = (count, at) => Array.from({ length: count }, (_, index) => at(index));
/** wasm-bindgen names a function after its export, less a hash. */
const namesOf = ({ name, exports = [] }) => [name, ...exports.map((full) => full.replace(/_[0-9a-f]{16}$/, ""))];
const functionsOf = (module) =>
  each(module.getNumFunctions(), (at) => binaryen.getFunctionInfo(module.getFunctionByIndex(at)));

/** The bytes of each part of `plan`, and of the `whole`. None has names for its functions. */
export function split(bytes, plan) {
  const open = () => binaryen.readBinary(bytes);
  const whole = open();
  const functions = functionsOf(whole);
  const held = Object.entries(plan).map(([part, items]) => [part, new Set([...items].flatMap(namesOf))]);
  const holders = (name) => held.flatMap(([part, names]) => (names.has(name) ? [part] : []));
  /** What the plan does not know, wasm-bindgen has added. */
  const home = (name) => holders(name)[0] ?? "first";
  const has = (part, name) => (part === "first" ? home(name) === part : holders(name).includes(part));
  const exports = each(whole.getNumExports(), (at) => binaryen.getExportInfo(whole.getExportByIndex(at)));
  const globals = each(whole.getNumGlobals(), (at) => binaryen.getGlobalInfo(whole.getGlobalByIndex(at)));
  const tables = each(whole.getNumTables(), (at) => binaryen.getTableInfo(whole.getTableByIndex(at)));
  const slots = binaryen.getElementSegmentInfo(whole.getElementSegmentByIndex(0));
  const firstSlot = binaryen.getExpressionInfo(slots.offset).value;
  const memory = { ...whole.getMemoryInfo(), name: exports.find(({ name }) => name === "memory").value };
  const image = new Uint8Array(memory.initial << 16);
  for (const segment of each(whole.getNumDataSegments(), (at) => whole.getDataSegmentByIndex(at))) {
    const { offset, data } = whole.getDataSegmentInfo(segment);
    image.set(new Uint8Array(data), offset);
  }
  const pieces = (part) => [...plan[part]].filter(({ constant }) => constant).sort((a, b) => a.address - b.address);

  /** The module with only the part's functions, and with nothing in its table. */
  function cut(part) {
    const module = open();
    module.setFeatures(whole.getFeatures());
    functions.forEach(({ name, params, results }, number) => {
      if (has(part, name)) return;
      module.removeFunction(name);
      module.addFunctionImport(name, home(name), String(number), params, results);
    });
    module.removeElementSegment(slots.name);
    return module;
  }

  function fill(module, spans, from) {
    const segments = spans.map(([start, end]) => ({ offset: module.i32.const(start), data: from.slice(start, end) }));
    module.setMemory(memory.initial, -1, null, segments, false, false, memory.name);
  }

  const place = (module, names, at) =>
    module.addActiveElementSegment(slots.table, `${at}`, names, module.i32.const(firstSlot + at));

  function first() {
    const [module, kept] = [cut("first"), image.slice()];
    for (const { address, size } of Object.keys(plan).flatMap(pieces)) kept.fill(0, address, address + size);
    for (const { address, size } of pieces("first")) kept.set(image.subarray(address, address + size), address);
    fill(module, [[0, kept.length]], kept);
    place(module, slots.data, 0);
    globals.forEach(({ name }, number) => module.addGlobalExport(name, `global${number}`));
    tables.forEach(({ name }, number) => module.addTableExport(name, `table${number}`));
    return module;
  }

  function later(part) {
    const [module, spans] = [cut(part), []];
    for (const { address, size } of pieces(part)) {
      const last = spans.at(-1);
      if (last && address < last[1] + GAP) last[1] = Math.max(last[1], address + size);
      else spans.push([address, address + size]);
    }
    fill(module, spans, image);
    slots.data.forEach((name, at) => has(part, name) && place(module, [name], at));
    for (const { name } of exports) module.removeExport(name);
    module.addMemoryImport(memory.name, "first", "memory");
    globals.forEach(({ name, type, mutable }, number) => {
      module.removeGlobal(name);
      module.addGlobalImport(name, "first", `global${number}`, type, mutable);
    });
    tables.forEach(({ name }, number) => module.addTableImport(name, "first", `table${number}`));
    return module;
  }

  const modules = Object.fromEntries(Object.keys(plan).map((part) => [part, part === "first" ? first() : later(part)]));
  // A part exports what the others import, which is known once they have dropped the imports that they never call.
  const imported = Object.entries(modules).flatMap(([part, module]) => {
    functions.forEach(({ name }, number) => has(part, name) && module.addFunctionExport(name, String(number)));
    module.runPasses(["remove-unused-module-elements"]);
    return functionsOf(module).map(({ module: from, base }) => `${from} ${base}`);
  });
  const wanted = new Set(imported);
  const finish = ([part, module]) => {
    for (const number of functions.keys()) if (!wanted.has(`${part} ${number}`)) module.removeExport(String(number));
    module.runPasses(["duplicate-function-elimination", "remove-unused-module-elements", "reorder-functions"]);
    if (part === "first") module.runPasses(["memory-packing"]);
    if (!module.validate()) throw new Error(`The part ${part} is not valid.`);
    return [part, module.emitBinary()];
  };
  return { whole: whole.emitBinary(), ...Object.fromEntries(Object.entries(modules).map(finish)) };
}
