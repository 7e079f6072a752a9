// What the roles are called. A given name follows the role of the member that it is anchored to.
import { computed } from "@preact/signals";
import type { ReadonlySignal } from "@preact/signals";
import { givenNames, ids } from "../names";
import type { GivenName } from "../names";
import { runs } from "../store";

const frame = computed(() => runs.roles.value?.frame);

const givenByRole = computed(() => {
  const [shown, byRole] = [frame.value, [] as (GivenName | undefined)[]];
  if (!shown) return byRole;
  // Where roles have merged, the name whose member still heads the role wins, and otherwise the latest.
  for (const given of givenNames.value.filter(({ of }) => of === "roles")) {
    const member = ids.value.indexOf(given.member);
    const headed = shown.members.findIndex(([head]) => head === member);
    const role = headed >= 0 ? headed : shown.main_roles[member];
    if (role !== undefined && byRole[role]?.member !== ids.value[shown.members[role]![0]!]) byRole[role] = given;
  }
  return byRole;
});

/** What each role of the frame on show is called. */
export const roleNames: ReadonlySignal<string[]> = computed(
  () => frame.value?.descriptions.map((_, role) => givenByRole.value[role]?.name ?? `Role ${role + 1}`) ?? [],
);

/** The empty name brings the number back. */
export function renameRole(role: number, name: string) {
  const member = ids.value[frame.value!.members[role]![0]!]!;
  const others = givenNames.value.filter((given) => given !== givenByRole.value[role]);
  givenNames.value = name ? [...others, { of: "roles", name, member }] : others;
}
