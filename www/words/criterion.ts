// What the page says about the criterion of a result of Groups.
import type { Criterion, CriterionChoice, Dependence, GroupsFrame } from "../wasm/blocktide";

export const CRITERION_OPTIONS: [CriterionChoice, string][] = [
  ["auto", "Automatic"],
  ["robust", "Robust: allows for bursts"],
  ["modl", "MODL: independent events"],
];

export const CRITERION_NAMES: Record<Criterion, string> = { modl: "MODL", robust: "robust" };

/** Each follows "because". */
export const DEPENDENCE_CAUSES: Record<Dependence, string> = {
  weights: "the rows have weights",
  bursts: "the events come in bursts",
  affinity: "some pairs have far more events than their groups explain",
  activity: "members join, leave or have busy spells",
};

/** One sentence on which criterion the `frame` has, and why. `choice` is the setting that it was fitted with. */
export function describeCriterion({ criterion, dependence }: GroupsFrame, choice: CriterionChoice) {
  const cause = dependence && DEPENDENCE_CAUSES[dependence];
  const autoReason =
    criterion === "robust" ? (cause ?? "the events are not independent") : "the events look independent";
  const opening = choice === "auto" ? `Because ${autoReason}` : "As the settings ask";
  if (criterion === "robust")
    return `${opening}, this uses the robust criterion, which discounts a pair’s repeated events.`;
  const modl = "uses the MODL criterion, which counts every event as new evidence";
  return cause ? `This ${modl}; ${cause}, so some groups and periods may not be real.` : `${opening}, this ${modl}.`;
}
