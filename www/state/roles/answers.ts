// What the worker is asked about an ended fit of roles only when a view needs it.
import { effect, signal } from "@preact/signals";
import type { LaidOut } from "../../engine/layout";
import type { ActorDetails } from "../../wasm/blocktide";
import { askCore } from "../engine";
import { ended, hasEvents } from "../store";
import { chosenNode, rolesView } from "../view";
import { details } from "./details";

export const network = signal<LaidOut | undefined>(undefined);
export const actorDetails = signal<ActorDetails | undefined>(undefined);

/** The chosen actor, or else the one who changed most, or else the strongest member of the first role. */
export const pagedActor = () =>
  chosenNode.value ?? details.value?.survey.changes[0]?.actor ?? details.value?.survey.by_role[0];

effect(() => {
  if (!details.value) network.value = actorDetails.value = undefined;
});

effect(() => {
  const [run, view, actor] = [ended.roles.value, rolesView.value, pagedActor()];
  if (run === undefined || !details.value || actor === undefined || !hasEvents.value) return;
  const keep =
    <Answer>(place: { value: Answer }) =>
    (answer: Answer) => {
      if (ended.roles.value === run) place.value = answer;
    };
  if (view === "network" && !network.peek()) void askCore((core) => core.network(run)).then(keep(network));
  if (view === "actor") void askCore((core) => core.actor(run, actor)).then(keep(actorDetails));
});
