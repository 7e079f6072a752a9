// Keeps the address in step with the page, and the page in step with the address.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { simulation } from "../demos/demos";
import { findDemo } from "../demos/gallery";
import { isRefusal } from "../engine/protocol";
import { linkedCriterion } from "../state/address";
import { open, openDemo, readAs } from "../state/opening";
import { embedding, lesson, lessonValues, presenting } from "../state/page";
import { same } from "../state/same";
import { atStart, data, loading, problem } from "../state/store";
import type { Input } from "../state/store";
import type { ReadOptions, Simulator } from "../wasm/blocktide";
import { openArchive } from "./analysis";
import { resume } from "./device";
import {
  BadLink,
  damaged,
  fromBase64,
  fromFragment,
  MOST_LINK_LENGTH,
  squeezed,
  toFragment,
  unsqueezed,
} from "./fragment";
import type { Fields } from "./fragment";
import { adopt, resultDigest, settingsFields, settingsIn, settle, sights } from "./sights";

/** A change of one of these is a step that Back undoes. Any other changes the present step. */
const STEPS = [
  "demo",
  "simulator",
  "data",
  "token",
  "lesson",
  "read",
  "lens",
  "groups",
  "figure",
  ...Object.keys(settingsIn({})),
];
/** Browsers refuse a page that rewrites its address at every move of a slider. */
const QUIET_MS = 200;

/** The result on show, if it is not the one that its link was made from. */
export const differing = signal<string | undefined>(undefined);
/** The steps on the user's own data. They are in memory only, so that the browser's history learns nothing of it. */
const ownSteps = new Map<number, { input: Input; fields: Fields }>();
const following = signal<object | undefined>(undefined);
const digestOnShow = computed(resultDigest);
const record = (value: unknown) =>
  typeof value === "object" && value && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined;

const manner = (): Fields => ({ ...embedding.value, ...(presenting.value && { present: "true" }) });

/** For the data on show, if it were found by `source`. */
export function workFields(source: Fields): Fields {
  const [{ options }, result] = [data.value!.input, digestOnShow.value];
  const read = Object.values(options).some((value) => value !== undefined) ? squeezed(options) : "";
  return { ...manner(), ...(result && { result }), ...sights(), read, ...source };
}

export function lessonFields(): Fields {
  const moved = Object.keys(lessonValues.value).length > 0;
  return { ...manner(), lesson: lesson.value!, ...(moved && { set: squeezed(lessonValues.value) }) };
}

const pageAddress = () => location.href.replace(/#.*/s, "");

/** The fields without the given names, if those would make the link too long. */
export function linkTo(fields: Fields) {
  const { names: _, ...nameless } = fields;
  const whole = pageAddress() + toFragment(fields);
  const fits = whole.length <= MOST_LINK_LENGTH || "data" in fields;
  return { url: fits ? whole : pageAddress() + toFragment(nameless), hasNames: fits };
}

const place = computed((): { fields: Fields; own?: Input } => {
  if (lesson.value) return { fields: lessonFields() };
  const input = atStart.value ? undefined : data.value?.input;
  if (!input) return { fields: manner() };
  return input.link ? { fields: workFields(input.link) } : { fields: workFields({ token: input.token! }), own: input };
});

const stepOf = (fields: Fields) => STEPS.map((name) => fields[name]).join();
let step: string | undefined;
let failedAt: unknown;

function write({ fields, own }: typeof place.value) {
  const isNew = step !== undefined && step !== stepOf(fields) && !embedding.peek();
  const state = own ? { token: own.token, step: isNew ? Math.random() : (history.state?.step ?? Math.random()) } : null;
  if (own) ownSteps.set(state!.step, { input: own, fields });
  history[isNew ? "pushState" : "replaceState"](state, "", own ? pageAddress() : linkTo(fields).url);
  step = stepOf(fields);
}

async function sourceOf({ demo, simulator }: Fields) {
  if (demo === undefined) {
    const settings = record(unsqueezed(simulator));
    if (!settings) throw damaged();
    return simulation(settings as unknown as Simulator);
  }
  const found = await findDemo(demo);
  if (!found) throw new BadLink(`This site has no example called “${demo}”.`);
  return found;
}

/** Opens the link's data, unless it is on show already. Gives the fields with what a hand-made link leaves to its demo. */
async function reach(fields: Fields): Promise<Fields | undefined> {
  const source: Fields = fields.data
    ? { data: fields.data }
    : fields.demo === undefined
      ? { simulator: fields.simulator! }
      : { demo: fields.demo };
  const options = (fields.read ? record(unsqueezed(fields.read)) : {}) as ReadOptions | undefined;
  if (!options) throw damaged();
  const demo = fields.data ? undefined : await sourceOf(fields);
  const { lens = "groups", roles, cursor } = demo?.view ?? {};
  const all =
    "read" in fields || !demo
      ? fields
      : {
          lens,
          ...settingsFields({ roles, criterion: linkedCriterion }),
          ...(cursor !== undefined && { time: String(cursor) }),
          ...fields,
        };
  const wanted = "read" in fields || !demo ? options : demo.options;
  const view = { lens: all.lens === "roles" ? "roles" : "groups", settings: settingsIn(all) } as const;
  if (!same(source, data.value?.input.link)) {
    if (demo) return (await openDemo({ ...demo, options: wanted, view })) ? all : undefined;
    const archive = await Promise.resolve(fields.data!)
      .then(fromBase64)
      .catch(() => Promise.reject(damaged()));
    if (!(await openArchive(new Blob([archive]), { link: source }, all))) return undefined;
  }
  return same(wanted, data.value!.input.options) || (await readAs(wanted)) ? all : undefined;
}

/** An embedded page that does not offer a lens's usual view opens at the first that it lists. */
function firstViews({ views }: Fields): Fields {
  const offered = views?.split(".");
  return !offered || offered.includes("matrix") || offered.includes("actors")
    ? {}
    : { groups: offered[0]!, figure: offered[0]! };
}

async function go(wanted: () => boolean) {
  const [fields, own] = [fromFragment(location.hash), ownSteps.get(history.state?.step)];
  batch(() => {
    const { embed, views } = fields;
    embedding.value = embed === undefined ? undefined : { embed, ...(views && { views }) };
    if (!own) presenting.value = fields.present === "true";
    lessonValues.value = record(unsqueezed(fields.set)) ?? {};
    lesson.value = fields.lesson;
    differing.value = undefined;
  });
  let reached: Fields | undefined;
  if (own) {
    reached =
      own.input === data.value?.input || (await open(own.input, { lens: "groups", settings: settingsIn(own.fields) }))
        ? own.fields
        : undefined;
  } else if (history.state?.token && !location.hash) {
    if (await resume(history.state.token)) return;
  } else if (!fields.lesson && (fields.demo ?? fields.simulator ?? fields.data) !== undefined) {
    reached = await reach(fields);
  }
  if (!wanted()) return;
  atStart.value = !reached && data.value !== undefined;
  if (!reached) return;
  adopt({ ...firstViews(reached), ...reached });
  const found = (await settle(reached, wanted)) ? digestOnShow.value : undefined;
  if (found && reached.result && reached.result !== found && !own) differing.value = found;
}

async function follow() {
  const mine = (following.value = {});
  try {
    await go(() => following.value === mine);
  } catch (thrown) {
    if (thrown instanceof BadLink || isRefusal(thrown)) problem.value = thrown.message;
    else if (!problem.value) throw thrown;
  } finally {
    if (following.value === mine) {
      // A link that failed stays in the address, for another try, until the user goes elsewhere.
      step = stepOf(place.value.fields);
      failedAt = problem.value ? place.value : undefined;
      following.value = undefined;
    }
  }
}

export function followLinks() {
  addEventListener("popstate", () => void follow());
  void follow();
  effect(() => {
    if (following.value || loading.value || place.value === failedAt) return undefined;
    const now = place.value;
    if (stepOf(now.fields) !== step) return void untracked(() => write(now));
    const timer = setTimeout(() => write(now), QUIET_MS);
    return () => clearTimeout(timer);
  });
  effect(() => {
    if (differing.value !== undefined && differing.value !== digestOnShow.value) differing.value = undefined;
  });
}
