// What the page says about a fit of roles.
import { isolated } from "../figure/pen";
import type { Run } from "../state/store";
import type { Clock, Role, RolesFrame } from "../wasm/blocktide";
import { capital, counted, finePercent, list, percent, rough } from "./numbers";
import { formatPeriod, formatTime } from "./times";

const LONGEST_NAME = 36;

/** A name that fits in a sentence. */
export function inSentence(name: string) {
  const letters = Array.from(name.replace(/^Role (?=\d+$)/, "Role\u00a0"));
  return isolated(letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : letters.join(""));
}

/** "Role 2", "Roles 1 and 3", "Traders and Role 3". */
function listed(roles: number[], names: string[]) {
  const numbered = roles.length > 1 && roles.every((role) => names[role] === `Role ${role + 1}`);
  if (numbered) return `Roles ${list.format(roles.map((role) => String(role + 1)))}`;
  return list.format(roles.map((role) => inSentence(names[role]!)));
}

export const isSpare = (role: Role) => role.empty || typeof role.duplicate_of === "number";

export function rolesFinding(frame: RolesFrame, names: string[], phase: Run<unknown>["phase"], automatic: boolean) {
  const { roles, periods, degrees, descriptions } = frame;
  if (roles === 1 && automatic && phase === "finished")
    return "No roles beyond chance: one role for everyone fits best.";
  function clause(holds: (role: Role) => boolean, one: string, several: string) {
    const those = descriptions.flatMap((role, at) => (holds(role) ? at : []));
    if (those.length <= 1) return those.map((role) => `${listed([role], names)} is ${one}`);
    if (those.length === roles) return [`${roles === 2 ? "both" : "all"} are ${several}`];
    return [`${those.length > 3 ? `${those.length} of the roles` : listed(those, names)} are ${several}`];
  }
  const time = periods.length > 1 ? `, over ${counted(periods.length, "snapshot")}` : "";
  const size = `${counted(degrees.length, "actor")} share ${counted(roles, "role")}${time}.`;
  const cliqueWords: [string, string] =
    frame.model === "robust" ? ["close-knit", "close-knit"] : ["a clique", "cliques"];
  const clauses = [
    ...clause((role) => role.clique && !isSpare(role), ...cliqueWords),
    ...clause((role) => role.inactive && !isSpare(role), "inactive", "inactive"),
    ...clause(isSpare, "not needed", "not needed"),
  ];
  if (phase !== "finished" || clauses.length === 0) return size;
  return `${size} ${clauses.join("; ").replace(/^(both|all) are/, capital)}.`;
}

/** How a role links, under the names that the roles now have. */
export function roleInWords(role: Role, names: string[], undirected: boolean) {
  if (role.empty) return "Nobody has much of it";
  const toward = (verb: string, others: number[]) => others.length > 0 && `${verb} ${listed(others, names)}`;
  const phrases = [
    role.inactive && "inactive",
    typeof role.inner_share === "number"
      ? `keeps ${percent(role.inner_share)} of its links within itself`
      : role.clique && "clique",
    toward(undirected ? "meets" : "sends to", role.sends_to),
    !undirected && toward("receives from", role.receives_from),
    toward("duplicates", typeof role.duplicate_of === "number" ? [role.duplicate_of] : []),
  ];
  return capital(phrases.filter(Boolean).join("; ") || "links to everyone alike");
}

/** Each snapshot's name, alone and in a sentence: "Mar 2001" and "in Mar 2001". */
export function snapshotNames({ periods, step }: RolesFrame, clock: Clock) {
  return periods.map((period): [name: string, when: string] => {
    if (clock.kind === "calendar" || clock.kind === "epoch") {
      const day = formatTime(clock, period.start, 86_400 * (clock.kind === "epoch" ? clock.per_second : 1));
      const [, month, year] = day.split(" ");
      if (step === "year") return [year!, `in ${year}`];
      if (step === "month") return [`${month} ${year}`, `in ${month} ${year}`];
      if (step === "quarter") return [`${month} ${year}`, `in the quarter from ${month} ${year}`];
      if (step === "week") return [day, `in the week of ${day}`];
      if (step === "day") return [day, `on ${day}`];
    }
    const name = formatPeriod(clock, period);
    return name.startsWith("from ")
      ? [name.slice(5), `in the period ${name}`]
      : [name, `at ${name.replace(" ", "\u00a0")}`];
  });
}

export const COMPATIBILITY = {
  probability: "chance of a link",
  rate: "rate of links",
  hubs: "rate of links at typical activity",
};

/** Compatibilities with as many decimals as the largest of them needs. */
export function compatibilityFormat(most: number) {
  const decimals = most < 0.1 ? Math.min(8, 1 - Math.floor(Math.log10(most))) : 2;
  return (value: number) => (value < 10 ? value.toFixed(decimals) : rough(value));
}

/** A role's share, which among many roles is often only a few in a hundred, and beside those is not all. */
export const shareInWords = (share: number) =>
  share < 0.1 || (share > 0.99 && share < 1 - 1e-6) ? finePercent(share) : percent(share);

/** A chance that is never rounded to a certainty. Small ones are odds, which tell them apart. */
export function chanceInWords(chance: number) {
  if (chance >= 0.995) return "over 99%";
  if (chance >= 0.01) return percent(chance);
  return chance < 1e-6 ? "under 1 in a million" : `1 in ${Number((1 / chance).toPrecision(2)).toLocaleString("en-US")}`;
}
