// The few sentences that say what a fit of roles found.
import { cumsum, maxIndex } from "d3-array";
import { actorOrder, showRoles, showSnapshot } from "../../state/roles/view";
import type { Change } from "../../wasm/blocktide";
import { counted, percent, rough } from "../../words/numbers";
import { chanceInWords, inSentence, shareInWords } from "../../words/roles";
import type { Finding } from "../lens/FindingList";
import { hasInactive, mixInWords, sharesOf } from "./fitted";
import type { Ended, Fitted } from "./fitted";

/** A role's share must move by this part of itself to be worth a sentence. */
const TREND = 0.1;
const MOST = 4;
/** An absence is a finding if the actor's usual rate would have given it this many links. */
const MIN_MISSING_LINKS = 30;

export function changeInWords({ frame, roles, whens }: Fitted, { actor, amount, from, to, snapshot }: Change) {
  const [left, joined] = [from, to].map((role) => roles[role]!.said);
  if (frame.model === "robust") {
    const describeShares = (role: number) =>
      `from ${[snapshot - 1, snapshot].map((at) => percent(sharesOf(frame, at, actor)[role]!)).join(" to ")}`;
    return `${left} fell ${describeShares(from)} ${whens[snapshot]}, and ${joined} rose ${describeShares(to)}.`;
  }
  return `${percent(amount)} of the mix moved ${whens[snapshot]}, mainly from ${left} to ${joined}.`;
}

/** The actor whose absence before its first link (`end` 0) or after its last (`end` 1) leaves out the most links. */
function findLargestAbsence({ frame: { presence, degrees, links }, actors, overview }: Fitted, end: 0 | 1) {
  const totals = cumsum([0, ...links]);
  const missingCounts = (presence ?? []).map(([first, last], actor) => {
    // An actor who shares a label is probably one person with a new id.
    if (actors[actor] !== overview.names[actor]) return 0;
    const absentVolume = end === 0 ? totals[first]! : totals.at(-1)! - totals[last + 1]!;
    return (degrees[actor]! * absentVolume) / Math.max(totals[last + 1]! - totals[first]!, absentVolume);
  });
  const actor = maxIndex(missingCounts);
  return missingCounts[actor]! >= MIN_MISSING_LINKS ? { actor, at: presence![actor]![end] } : undefined;
}

function describePresence(fitted: Fitted): Finding[] {
  const { actors, whens } = fitted;
  const absences = ([0, 1] as const).flatMap((end) => {
    const absence = findLargestAbsence(fitted, end);
    if (!absence) return [];
    const verb = end === 0 ? "was first linked" : "was last linked";
    return { ...absence, text: `${inSentence(actors[absence.actor]!)} ${verb} ${whens[absence.at]}.` };
  });
  const text = absences.map((absence) => absence.text).join(" ");
  return absences
    .slice(0, 1)
    .map(({ actor, at }) => ({ kind: "presence", text, show: () => showRoles("actor", { actor, at }) }));
}

export function findingsOf({ fitted, details }: Ended) {
  const { frame, roles, actors, whens, undirected } = fitted;
  const { changes, switches, trend, shares, stages, strongest, mixer } = details.survey;
  const [[change], isRobust] = [changes, frame.model === "robust"];
  const role = (at: number) => roles[at]!.said;
  const findings: Finding[] = [];
  if (change) {
    findings.push({
      kind: "changed",
      text: `${inSentence(actors[change.actor]!)} changed most${isRobust ? " clearly" : ""}: ${changeInWords(fitted, change)}`,
      show: () => showRoles("actor", { actor: change.actor, at: change.snapshot }),
    });
  }
  if (switches[0] && switches[0].actor !== change?.actor) {
    const { actor, snapshot: at, from, to } = switches[0];
    findings.push({
      kind: "switched",
      text: `Between active roles, ${inSentence(actors[actor]!)} moved most: from ${role(from)} to ${role(to)}, ${whens[at]}.`,
      show: () => showRoles("actor", { actor, at }),
    });
  }
  const [start, end] = [stages[0]!, stages.at(-1)!];
  const [first, last] = typeof trend === "number" ? [shares[start]![trend]!, shares[end]![trend]!] : [0, 0];
  // Under the robust model a share also rises when other roles' actors leave, which is not growth.
  if (!isRobust && Math.abs(last - first) > Math.max(0.01, TREND * first)) {
    const way = last > first ? "grew" : "shrank";
    findings.push({
      kind: "trend",
      text: `${hasInactive(fitted) ? "Of the active roles, " : ""}${role(trend!)} ${way} most, from ${shareInWords(first)} of all memberships ${whens[start]} to ${shareInWords(last)} ${whens[end]}.`,
      show: () => showRoles("time", { at: end }),
    });
  } else if (roles.length > 1) {
    const largest = Math.max(
      0,
      roles.findIndex(({ inactive }) => !inactive),
    );
    const leading = counted(frame.main_roles.filter((main) => main === largest).length, "actor");
    findings.push({
      kind: "largest",
      text: `${role(largest)} is the largest${largest > 0 ? " active role" : ""}, with ${shareInWords(frame.descriptions[largest]!.share)} of all memberships. It is the main role of ${leading}.`,
      show: () => ((actorOrder.value = "role"), showRoles("actors")),
    });
  }
  const innermost = maxIndex(frame.descriptions, ({ inner_share }) => inner_share ?? 0);
  const innerShare = frame.descriptions[innermost]!.inner_share;
  if (innerShare) {
    findings.push({
      kind: "relation",
      text: `${role(innermost)} keeps most to itself: ${percent(innerShare)} of its links stay within it.`,
      show: () => showRoles("relations"),
    });
  } else if (strongest && !isRobust) {
    const [from, to] = strongest;
    const value = frame.compatibility[from]![to]!;
    const ends = undirected ? `between ${role(to)} and ${role(from)}` : `from ${role(from)} to ${role(to)}`;
    const size =
      frame.link === "probability"
        ? `the chance of a link is ${chanceInWords(value)}`
        : `its rate of links is ${rough(value)}`;
    findings.push({
      kind: "relation",
      text: `The strongest relation is ${from === to ? `within ${role(from)}` : ends}: ${size}.`,
      show() {
        if (frame.compatibility_by_time) showSnapshot(undefined);
        showRoles("relations");
      },
    });
  }
  findings.push(...describePresence(fitted));
  if (typeof mixer === "number") {
    const active = sharesOf(frame, 0, mixer, details.means).map((share, at) => (roles[at]!.inactive ? 0 : share));
    const mix = mixInWords(fitted, active, 2);
    findings.push({
      kind: "mixed",
      text: `Of the busier actors, ${inSentence(actors[mixer]!)} mixes roles most: ${mix.join(" and ")}${fitted.overTime ? " on average" : ""}.`,
      show: () => showRoles("actor", { actor: mixer }),
    });
  }
  return findings.slice(0, MOST);
}
