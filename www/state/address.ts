// What a link can choose, as in `?view=roles&roles=5&seed=7&criterion=modl`.
import type { View } from "./store";

const query = new URLSearchParams(location.search);

function wholeNumber(name: string) {
  const text = query.get(name) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

export const linkedCriterion = (["modl", "robust"] as const).find((name) => name === query.get("criterion"));
export const linkedSeed = wholeNumber("seed");
/** How the user's own files are first shown. */
export const linkedView: View = {
  lens: query.get("view") === "roles" ? "roles" : "groups",
  roles: wholeNumber("roles"),
};
