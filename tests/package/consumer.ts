// A user's program, which has to pass the strictest checks. Each expected error shows that a type is not `any`.
import { fitGroups, fitRoles, read, Refusal, simplify, simulate } from "blocktide";
import type { GroupsResult } from "blocktide";

const { csv } = await simulate({ model: "planted", events: 1000 });
const events = await read([csv, new Blob([csv])], { date_order: "dmy", details: [{ id: "a" }] });
const fit = fitGroups(events, { effort: "quick", signal: AbortSignal.timeout(1000) });
for await (const { share, result } of fit) console.log(share.toFixed(2), result?.source_clusters[0]?.join());
const simpler: GroupsResult = await simplify(await fit.result, { information: 0.8 });
const roles = await fitRoles(events, { roles: 3, step: "changes", model: "dmmsb" }).result;
const chosen: string | null | undefined = roles.reading.source;
console.log(simpler.cost, roles.membership[0]?.[0]?.[0], roles.changes[0]?.amount, roles.held_out?.auc, chosen);
console.log(new Refusal("").question?.about);

// @ts-expect-error There is no such model.
fitRoles(events, { model: "lda" });
// @ts-expect-error Groups have no memberships.
console.log(simpler.membership);
// @ts-expect-error It is null unless it was asked for.
console.log(roles.held_out.auc);
