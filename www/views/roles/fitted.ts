// A fit as its figures need it: with the names and the colours that everything has now.
import { rollup } from "d3-array";
import { palette, roleColour } from "../../figure/colours";
import { isolated } from "../../figure/pen";
import type { Table } from "../../figure/scene";
import type { Data } from "../../state/store";
import type { Overview, RolesDetails, RolesFrame } from "../../wasm/blocktide";
import { percent } from "../../words/numbers";
import { inSentence, snapshotNames } from "../../words/roles";

const told = new WeakMap<Overview, string[]>();

/** Actors who share a label get their ids too, or one person's two addresses would look like a change of roles. */
function toldApart(overview: Overview) {
  const { names, ids } = overview;
  if (!ids) return names;
  if (!told.has(overview)) {
    const counts = rollup(
      names,
      (same) => same.length,
      (name) => name,
    );
    told.set(
      overview,
      names.map((name, actor) => (counts.get(name)! > 1 ? `${name} (${ids[actor]})` : name)),
    );
  }
  return told.get(overview)!;
}

export function fittedOf({ summary, overview }: Data, frame: RolesFrame, roleNames: string[]) {
  const times = snapshotNames(frame, summary.clock);
  return {
    frame,
    overview,
    actors: toldApart(overview),
    roles: roleNames.map((name, role) => ({
      name,
      /** In a sentence. */
      said: `${inSentence(name)}${frame.descriptions[role]!.inactive && name === `Role ${role + 1}` ? " (inactive)" : ""}`,
      inactive: frame.descriptions[role]!.inactive,
      colour: roleColour(frame, role),
      /** The grey of an inactive role is too faint for a line. */
      line: frame.descriptions[role]!.inactive ? palette.value.muted : roleColour(frame, role),
    })),
    times: times.map(([name]) => name),
    whens: times.map(([, when]) => when),
    overTime: times.length > 1,
    undirected: summary.direction === "undirected",
  };
}

export type Fitted = ReturnType<typeof fittedOf>;

/** What a view of an ended fit is given. */
export interface Ended {
  fitted: Fitted;
  details: RolesDetails;
}

/** One actor's part of the memberships, or of anything that is laid out as they are. */
export function sharesOf(frame: RolesFrame, snapshot: number, actor: number, values = frame.membership) {
  const at = (snapshot * frame.degrees.length + actor) * frame.roles;
  return values.subarray(at, at + frame.roles);
}

/** "62% Role 1", for the largest few shares. */
export function mixInWords({ roles }: Fitted, shares: Float32Array, most = 5) {
  const held = [...shares.entries()].filter(([, share]) => share >= 0.005).sort((a, b) => b[1] - a[1]);
  return held.slice(0, most).map(([role, share]) => `${percent(share)} ${roles[role]!.said}`);
}

export const mixLines = (fitted: Fitted, snapshot: number, actor: number) => [
  isolated(fitted.actors[actor]!),
  ...(fitted.overTime ? [fitted.times[snapshot]!] : []),
  ...mixInWords(fitted, sharesOf(fitted.frame, snapshot, actor)),
];

export function mixTable({ frame, actors, roles, times }: Fitted, listed: number[], snapshots: number[]): Table {
  return {
    columns: ["Actor", "Snapshot", ...roles.map(({ name }) => name)],
    rows: listed.flatMap((actor) => snapshots.map((at) => [actors[actor]!, times[at]!, ...sharesOf(frame, at, actor)])),
  };
}

/** Whether there is an inactive role beside active ones, which it would dwarf in a chart. */
export const hasInactive = ({ roles }: Fitted) =>
  roles.some((role) => role.inactive) && roles.some((role) => !role.inactive);

export const roleKey = ({ roles }: Fitted) => ({
  swatches: roles.map(({ colour, name }): [string, string] => [colour, name]),
});
