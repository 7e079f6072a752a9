// Opens files and examples, and reads them again in other ways.
import { batch } from "@preact/signals";
import type { Demo } from "../demos/demos";
import type { Engine } from "../engine/client";
import { isRefusal } from "../engine/protocol";
import type { ReadOptions } from "../wasm/blocktide";
import { linkedCriterion, linkedView } from "./address";
import { adopt, engine, holdsEvents, showRefusal, spareEngine } from "./engine";
import { anchor } from "./groups/shown";
import { lesson } from "./page";
import { reopenRun, startRun } from "./runs";
import { asking, atStart, data, lens, loading, NO_CHECKS, openRun, problem, rechoosing, runs, settings } from "./store";
import type { Input, View } from "./store";
import { cursor } from "./view";

/** Less than this is read in a moment, and so by the worker that is already warm, with no offer to cancel. */
const CANCELLABLE_BYTES = 2e6;
/** How much larger a packed table may well be, once it is unpacked. */
const PACKING = 10;

let lastOpening = 0;
/** The worker of a long reading under way. Reading blocks it, so the only way to cancel is to end it. */
let spare: Engine | undefined;
/** The workers that have been given files, and so may hold events. */
const used = new WeakSet<Engine>();

function dropSpare() {
  spare?.close();
  spare = undefined;
}

function beginOpening(name: string, size: number, cancellable = false) {
  dropSpare();
  batch(() => {
    loading.value = { name, bytes: 0, size, cancellable };
    problem.value = asking.value = rechoosing.value = undefined;
  });
  return ++lastOpening;
}

function endOpening(opening: number) {
  if (opening !== lastOpening) return;
  dropSpare();
  batch(() => {
    loading.value = undefined;
    if (holdsEvents() && !openRun.value) startRun({ paused: false });
  });
}

/** Returns whether the data is on show now. */
export async function open(given: Input, view: View) {
  const input = given.token ? given : { ...given, token: Math.random().toString(36).slice(2) };
  const { files, options, details, outline } = input;
  const size = [...files, ...(details ?? [])].reduce((sum, file) => sum + file.size, 0);
  const packed = files.some((file) => file instanceof File && /\.(gz|zip|xlsx|ods)$/i.test(file.name));
  const cancellable = size * (packed ? PACKING : 1) >= CANCELLABLE_BYTES;
  const opening = beginOpening(input.name, size, cancellable);
  if (cancellable) spare = used.has(engine()) ? spareEngine() : engine();
  const reader = spare ?? engine();
  used.add(reader);
  try {
    const reading = await reader.call((core) => core.read({ files, options, details, outline }));
    const { question, clock } = reading.summary;
    if (question) throw { message: "", question };
    // Even if a later file is on its way, these are the events that the worker now has, and keeps if that one is bad.
    if (reader === spare) spare = undefined;
    adopt(reader);
    batch(() => {
      settings.value = { ...settings.value, ...NO_CHECKS };
      // A number of roles or a criterion suits one table, and a step one clock.
      if (input.files !== data.value?.input.files) {
        const criterion = linkedCriterion ?? "auto";
        settings.value = { ...settings.value, criterion, roles: view.roles ?? "auto", step: "auto" };
      } else if (clock.kind !== data.value.summary.clock.kind) {
        settings.value = { ...settings.value, step: "auto" };
      }
      settings.value = { ...settings.value, ...view.settings };
      data.value = { ...reading, input };
      runs.groups.value = runs.roles.value = anchor.value = undefined;
      cursor.value = view.cursor;
      lens.value = view.lens;
      atStart.value = false;
      lesson.value = undefined;
      for (const which of ["groups", "roles"] as const) reopenRun(which, view);
    });
  } catch (thrown) {
    if (opening !== lastOpening) return false;
    // A question or a refusal leaves a worker as empty as it was, and still warm for the next reading.
    if (reader === engine() && !holdsEvents()) {
      used.delete(reader);
      spare = undefined;
    }
    if (isRefusal(thrown) && thrown.question) asking.value = { question: thrown.question, input };
    else showRefusal(thrown);
    if (isRefusal(thrown) && thrown.sample && files !== data.value?.input.files) {
      rechoosing.value = { sample: thrown.sample, input };
    }
  }
  endOpening(opening);
  return opening === lastOpening && data.value?.input === input;
}

export function cancelReading() {
  endOpening(++lastOpening);
}

export function openFiles(files: File[]) {
  const [first] = files;
  if (!first) return;
  const name = files.length > 1 ? `${first.name} and ${files.length - 1} more` : first.name;
  void open({ name, files, options: {} }, linkedView);
}

export async function openDemo({ link, title, source, details: detailsUrl, options, credit, view, id }: Demo) {
  const opening = beginOpening(title, 0);
  try {
    const { files, truth } = await (typeof source === "string" || Array.isArray(source)
      ? { files: await Promise.all([source].flat().map(fetchFile)), truth: undefined }
      : engine()
          .call((core) => core.simulate(source))
          .then(({ file, ...rest }) => ({ files: [file], ...rest })));
    const details = detailsUrl ? [await fetchFile(detailsUrl)] : undefined;
    const input = { name: title, files, details, options, credit, truth, link: link ?? { demo: id } };
    return opening === lastOpening && (await open(input, view));
  } catch (thrown) {
    if (opening === lastOpening) {
      problem.value ??= isRefusal(thrown)
        ? thrown.message
        : "The example could not be loaded. Check the connection and try again.";
    }
    endOpening(opening);
    return false;
  }
}

async function fetchFile(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return new File([await response.blob()], url.replace(/.*\/|-[\w-]{8}(?=\.gz$)/g, ""));
}

/** Reads the files on show again, in another way. */
export function reread(changes: ReadOptions) {
  const { input } = data.value!;
  void open({ ...input, options: { ...input.options, ...changes } }, { lens: lens.value });
}

/** The same, with these options in place of all the present ones. */
export const readAs = (options: ReadOptions) => open({ ...data.value!.input, options }, { lens: lens.value });

/** Reads the files on show again, with these tables of node details in place of any earlier ones. */
export function setNodeDetails(details: File[]) {
  // With a table of the user's, even a demo is their own data.
  void open({ ...data.value!.input, details, link: undefined }, { lens: lens.value });
}

export function answer(changes: ReadOptions) {
  const { input } = (asking.value ?? rechoosing.value)!;
  const sameFiles = input.files === data.value?.input.files;
  void open({ ...input, options: { ...input.options, ...changes } }, sameFiles ? { lens: lens.value } : linkedView);
}
