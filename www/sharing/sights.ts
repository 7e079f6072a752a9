// The settings and the view, as the fields of a link or of a saved analysis. What is as usual is left out.
import { batch, effect } from "@preact/signals";
import type { Signal } from "@preact/signals";
import { digest } from "../engine/digest";
import type { FitSettings } from "../engine/protocol";
import { WHOLE } from "../figure/window";
import { changeSettings, openLens } from "../state/fitting";
import { detail, refit, setDetail } from "../state/groups/detail";
import { anchor, shown } from "../state/groups/shown";
import { baseline, makeUp, mapMode, matrixMode, matrixWindow, periodsMode, setSide, side } from "../state/groups/view";
import { givenNames, ids } from "../state/names";
import type { GivenName } from "../state/names";
import { actorOrder, changeKind, spaceLines } from "../state/roles/view";
import { keepSearching } from "../state/runs";
import { data, ended, lens, runs, settings, USUAL_SETTINGS } from "../state/store";
import { chosenNode, cursor, groupsView, rolesView } from "../state/view";
import { squeezed, unsqueezed } from "./fragment";
import type { Fields } from "./fragment";

interface Field {
  read(): string | undefined;
  /** A text that makes no sense counts as none. */
  write(text: string | undefined): void;
}

const number = (text: string | undefined) => (text && Number.isFinite(Number(text)) ? Number(text) : undefined);
const count = (text: string | undefined) =>
  /^\d{1,10}$/.test(text ?? "") && Number(text) < 2 ** 32 ? Number(text) : undefined;
const oneOf = <Word extends string>(text: string | undefined, words: readonly Word[]) =>
  words.find((word) => word === text);
const node = (id: string | undefined) =>
  id !== undefined && ids.value.includes(id) ? ids.value.indexOf(id) : undefined;

/** The first word is the usual one. */
const word = <Word extends string>(signal: Signal<Word>, ...words: Word[]): Field => ({
  read: () => (signal.value === words[0] ? undefined : signal.value),
  write: (text) => (signal.value = oneOf(text, words) ?? words[0]!),
});

const isName = (name: Partial<GivenName> | null) =>
  typeof name?.name === "string" && typeof name.member === "string" && oneOf(name.of, ["sources", "targets", "roles"]);

const VIEW: Record<string, Field> = {
  groups: word(groupsView, "matrix", "periods", "changes", "graph", "group", "map", "checks", "runs"),
  figure: word(rolesView, "actors", "relations", "space", "time", "network", "actor", "checks", "runs"),
  matrix: word(matrixMode, "events", "rows", "columns", "information"),
  map: word(mapMode, "groups", "excess", "partners"),
  periods: word(periodsMode, "change", "shares"),
  sort: word(actorOrder, "activity", "role", "change"),
  changes: word(changeKind, "changes", "switches"),
  lines: word(spaceLines, "truth", "paths", "none"),
  time: { read: () => cursor.value?.toString(), write: (text) => (cursor.value = number(text)) },
  against: {
    read: () => baseline.value?.toString(),
    write: (text) => (baseline.value = text === "all" ? text : number(text)),
  },
  by: { read: () => makeUp.value, write: (text) => (makeUp.value = text) },
  side: {
    read: () => (side.value === 1 ? "targets" : undefined),
    write: (text) => setSide(text === "targets" ? 1 : 0),
  },
  node: { read: () => ids.value[chosenNode.value ?? -1], write: (text) => (chosenNode.value = node(text)) },
  zoom: {
    read: () =>
      matrixWindow.value.size < 1
        ? Object.values(matrixWindow.value)
            .map((share) => share.toFixed(5))
            .join("_")
        : undefined,
    write(text) {
      const [x = 0, y = 0, size = 1] = text?.split("_").map(number) ?? [];
      matrixWindow.value =
        size > 0 && size < 1 && Math.min(x, y) >= 0 && Math.max(x, y) + size < 1.001 ? { x, y, size } : WHOLE;
    },
  },
  names: {
    read: () => (givenNames.value.length > 0 ? squeezed(givenNames.value) : undefined),
    write(text) {
      const names = unsqueezed(text);
      givenNames.value = Array.isArray(names) ? names.filter(isName) : [];
    },
  },
};

export function settingsIn({
  seed,
  effort,
  criterion,
  roles,
  step,
  model,
  hubs,
  evolving,
}: Fields): Partial<FitSettings> {
  const usual = USUAL_SETTINGS;
  return {
    seed: count(seed) ?? usual.seed,
    effort: oneOf(effort, ["quick", "thorough"]) ?? usual.effort,
    criterion: oneOf(criterion, ["modl", "robust"]) ?? usual.criterion,
    roles: count(roles) ?? usual.roles,
    step: oneOf(step, ["hour", "day", "week", "month", "quarter", "year", "changes"]) ?? number(step) ?? usual.step,
    model: oneOf(model, ["robust", "persistent", "dmmsb", "lnmmsb", "mmsb", "sbm"]) ?? usual.model,
    hubs: oneOf(hubs, ["yes", "no"]) ?? usual.hubs,
    evolving: evolving === "true",
  };
}

/** The fields of the settings that are not the usual ones, and always the criterion and the model: see `withReleaseDefaults`. */
export function settingsFields(chosen: Partial<FitSettings>): Fields {
  const unusual = Object.entries(settingsIn({})).filter(
    ([name, usual]) => (chosen[name as keyof FitSettings] ?? usual) !== usual,
  );
  const fields = unusual.map(([name]) => [name, String(chosen[name as keyof FitSettings])]);
  const { criterion = USUAL_SETTINGS.criterion, model = USUAL_SETTINGS.model } = chosen;
  return { criterion, model, ...Object.fromEntries(fields) };
}

const LIMITS = ["max_sources", "max_targets", "max_intervals"] as const;

export function sights(): Fields {
  const { limits, merges } = detail.value;
  const [from, to] = anchor.value?.some((end) => end !== chosenNode.value)
    ? anchor.value.map((end) => ids.value[end])
    : [];
  const all = {
    lens: lens.value,
    ...settingsFields(settings.value),
    continued: runs.groups.value?.continued || undefined,
    merges,
    ...Object.fromEntries(LIMITS.map((name) => [name, limits[name]])),
    refit: shown.value?.keptByMerging === undefined ? undefined : true,
    from,
    to,
    ...Object.fromEntries(Object.entries(VIEW).map(([name, field]) => [name, field.read()])),
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

/** Of the open lens's result, once it has finished: its groups and cuts, or its memberships to a thousandth. */
export function resultDigest() {
  if (runs[lens.value].value?.phase !== "finished") return undefined;
  if (lens.value === "roles")
    return digest(runs.roles.value!.frame!.membership.map((share) => Math.round(1000 * share)));
  const { sources, targets, volumes } = runs.groups.value!.frame!;
  return digest(sources.sizes, sources.nodes, targets.sizes, targets.nodes, volumes);
}

/** Takes on all that needs no result, and starts a fit if that needs one. */
export function adopt(fields: Fields) {
  const changed = Object.entries(settingsIn(fields)).filter(
    ([name, value]) => settings.value[name as keyof FitSettings] !== value,
  );
  batch(() => {
    lens.value = fields.lens === "roles" ? "roles" : "groups";
    // A search that has gone on cannot go back.
    const overshot = (runs.groups.value?.continued ?? 0) > (count(fields.continued) ?? 0);
    if (changed.length > 0 || overshot)
      changeSettings({ ...(overshot && { seed: settings.value.seed }), ...Object.fromEntries(changed) });
    openLens(lens.value);
    anchor.value = undefined;
    for (const [name, field] of Object.entries(VIEW)) field.write(fields[name]);
  });
  const [from, to] = [node(fields.from ?? fields.node), node(fields.to ?? fields.node)];
  if (from !== undefined && to !== undefined) anchor.value = [from, to];
}

/** Resolves to true once `holds` does, or to false once it is no longer `wanted`. Both may read signals. */
export function once(holds: () => unknown, wanted: () => boolean) {
  return new Promise<boolean>((resolve) => {
    const stop = effect(() => {
      if (wanted() && !holds()) return;
      resolve(wanted());
      queueMicrotask(() => stop());
    });
  });
}

/** Does what needs a result, once there is one: searching on, simplifying and refitting. */
export async function settle(fields: Fields, stillWanted: () => boolean) {
  const [on, chosen, open] = [data.value, settings.value, lens.value];
  const wanted = () =>
    stillWanted() &&
    data.value === on &&
    settings.value === chosen &&
    lens.value === open &&
    runs[open].value?.phase !== "failed";
  const hasEnded = () => once(() => ended[open].value !== undefined, wanted);
  if (!(await hasEnded())) return false;
  if (open === "roles") return true;
  while (
    runs.groups.value!.phase === "finished" &&
    (runs.groups.value!.continued ?? 0) < Math.min(50, count(fields.continued) ?? 0)
  ) {
    keepSearching();
    if (!(await hasEnded())) return false;
  }
  const limits = Object.fromEntries(LIMITS.map((name) => [name, count(fields[name]) || undefined]));
  setDetail({ limits, merges: count(fields.merges) });
  const asked = detail.value;
  if (
    !(await once(
      () => shown.value?.asked === asked,
      () => wanted() && ended.groups.value !== undefined && detail.value === asked,
    ))
  )
    return false;
  if (fields.refit) await refit();
  return true;
}
